// Node can keep the code that it has compiled, which saves a tenth of each start.
import path from "node:path";
import { PACKAGE_ROOT } from "./package-root.ts";

/** Only those who can change the package can write here, unlike Node's default, the shared temporary folder. */
export const CODE_CACHE = path.join(PACKAGE_ROOT, "node_modules/.cache/seamwork");

/** The environment for one of the command's own child processes. */
export function withCodeCache(): NodeJS.ProcessEnv {
  return { NODE_COMPILE_CACHE: CODE_CACHE, ...process.env };
}
