import { fork } from "node:child_process";
import { withCodeCache } from "../compiler/code-cache.ts";
import { UserError } from "../compiler/errors.ts";
import { PACKAGE_ROOT } from "../compiler/package-root.ts";
import type { CompileArguments, Compiled } from "./compile.ts";

/** In a process of its own, a compile stalls no request, and its memory is returned when it ends. */
export function compileApart(app: CompileArguments, timeout?: number): Promise<Compiled> {
  const script = `${PACKAGE_ROOT}/dist/cli/compile-process.js`;
  const child = fork(script, [JSON.stringify(app)], {
    serialization: "advanced",
    execArgv: [],
    env: withCodeCache(),
    timeout,
    killSignal: "SIGKILL",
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
