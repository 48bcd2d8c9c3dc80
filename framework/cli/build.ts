import path from "node:path";
import { UserError } from "../compiler/errors.ts";
import { compile } from "../vite/compile.ts";
import type { Flags } from "./flags.ts";
import { readApp } from "./options.ts";
import { say, warn } from "./terminal.ts";

function readBase({ base }: Flags): string | undefined {
  if (base === undefined) return undefined;
  if (/^\.|:|\/\/|[?#]/.test(base)) throw new UserError(`--base must be a path such as /sub/, and is "${base}".`);
  return path.posix.join("/", base, "/");
}

export async function build(app: string | undefined, flags: Flags): Promise<void> {
  const { root, layers } = readApp(app, flags);
  const outDir = path.resolve(flags.out ?? path.join(root, "build"));
  const { site, policy } = await compile({ root, layers, outDir, base: readBase(flags) });
  say(`Wrote ${site.files.size} files to ${outDir}`);
  if (site.settings.accounts)
    warn('A static build has no login, whatever "accounts" says: all who reach it can read it.');
  say(`A Content-Security-Policy for them needs: ${policy}`);
}
