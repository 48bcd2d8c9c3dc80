// The native parser has no limit on recursion, and an overflow ends the process. A file in a home would then keep
// the server from starting, with no page left in which to mend it. So a long one is first tried in another process.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import type { Parsable } from "./syntax.ts";

/** No shorter text has been seen to overflow it. */
const SAFE_CHARACTERS = 16_000;
const PATIENCE_MS = 20_000;
const TRIAL = `const [library, name] = process.argv.slice(1);
  import(library).then(({ parseSync }) => parseSync(name, require("fs").readFileSync(0, "utf8"), { showSemanticErrors: true }).program);`;

export function endsParser({ text, isTypeScript }: Parsable): boolean {
  if (text.length <= SAFE_CHARACTERS) return false;
  const library = pathToFileURL(createRequire(import.meta.url).resolve("rolldown/utils")).href;
  const args = ["-e", TRIAL, library, isTypeScript ? "script.ts" : "script.js"];
  return (
    spawnSync(process.execPath, args, { input: text, stdio: ["pipe", "ignore", "ignore"], timeout: PATIENCE_MS })
      .status !== 0
  );
}
