import { DEFAULT_HOST } from "../server/listen.ts";
import { serve as startServer } from "../server/serve.ts";
import { compileApart } from "../vite/compile-apart.ts";
import type { Flags } from "./flags.ts";
import { readApp, readPort } from "./options.ts";
import { say } from "./terminal.ts";

const DEFAULT_PORT = 4173;
/** A personal layer must not hold up the others' compiles for ever. */
const PERSONAL_COMPILE_MS = 120_000;

export async function serve(app: string | undefined, flags: Flags): Promise<void> {
  const source = readApp(app, flags);
  const address = await startServer({
    host: flags.host ?? DEFAULT_HOST,
    port: readPort(flags) ?? DEFAULT_PORT,
    isSingleUser: flags["single-user"] === true,
    allowsScripts: flags["allow-scripts"] === true,
    data: source.data,
    compile: ({ layers: personal, notices }) =>
      compileApart({ ...source, personal, notices }, personal.length > 0 ? PERSONAL_COMPILE_MS : undefined),
    log: say,
  });
  say(`Serving ${address}`);
}
