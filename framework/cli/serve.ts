import fs from "node:fs";
import path from "node:path";
import { homeOf } from "../compiler/data-folder.ts";
import { messageOf } from "../core/diagnostic.ts";
import { DEFAULT_HOST } from "../server/listen.ts";
import { serve as startServer } from "../server/serve.ts";
import { compileApart } from "../vite/compile-apart.ts";
import { type Flags, readApp, readPort, readText, say } from "./options.ts";

const DEFAULT_PORT = 4173;

/** Whatever a home holds, the app must start, or nobody could mend it. */
async function compileWithHome(source: ReturnType<typeof readApp>): ReturnType<typeof compileApart> {
  try {
    return await compileApart(source);
  } catch (error) {
    if (!fs.existsSync(path.join(homeOf(source.data), "mod"))) throw error;
    const compiled = await compileApart({ ...source, data: undefined });
    say(`~/mod is left out, since the app does not compile with it: ${messageOf(error)}`, console.error);
    return compiled;
  }
}

export async function serve(app: string | undefined, flags: Flags): Promise<void> {
  const source = readApp(app, flags);
  const address = await startServer({
    host: readText(flags, "host") ?? DEFAULT_HOST,
    port: readPort(flags) ?? DEFAULT_PORT,
    isSingleUser: flags.singleUser === true,
    data: source.data,
    compile: () => compileWithHome(source),
    log: say,
  });
  say(`Serving ${address}`);
}
