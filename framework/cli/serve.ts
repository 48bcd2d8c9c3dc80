import { fork } from "node:child_process";
import { UserError } from "../compiler/errors.ts";
import { DEFAULT_HOST } from "../server/listen.ts";
import { type Compiled, serve as startServer } from "../server/serve.ts";
import { type Flags, readApp, readPort, readText, say } from "./options.ts";

const DEFAULT_PORT = 4173;

/** In a process of its own, a compile stalls no request, and its memory is returned when it ends. */
function compileApart(app: object): Promise<Compiled> {
  const child = fork(new URL("compile-process.js", import.meta.url), [JSON.stringify(app)], {
    serialization: "advanced",
  });
  return new Promise((resolve, reject) => {
    child.once("message", (reply: Compiled | string) => {
      if (typeof reply === "string") reject(new UserError(reply));
      else resolve(reply);
      child.disconnect();
    });
    child.once("error", reject);
    child.once("exit", (code, signal) =>
      reject(new UserError(`The compiler stopped (${signal ?? `exit code ${code}`}).`)),
    );
  });
}

export async function serve(app: string | undefined, flags: Flags): Promise<void> {
  const address = await startServer({
    host: readText(flags, "host") ?? DEFAULT_HOST,
    port: readPort(flags) ?? DEFAULT_PORT,
    compile: () => compileApart(readApp(app, flags)),
    log: say,
  });
  say(`Serving ${address}`);
}
