import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { createFolder } from "./folders.js";
import { startStaticHost } from "./static-host.js";

export const PROJECT_ROOT = path.resolve(import.meta.dirname, "../..");
const COMMAND = path.join(PROJECT_ROOT, "dist/cli/main.js");

function launch(script, args, options) {
  const child = spawn(process.execPath, [script, ...args], {
    env: { ...process.env, NO_COLOR: "1", FORCE_COLOR: undefined },
    ...options,
  });
  const run = { child, output: "" };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      run.output += chunk;
    });
  }
  return run;
}

/** Runs a Node program to its end. */
export async function runProgram(script, args, options) {
  const run = launch(script, args, options);
  const [status] = await once(run.child, "close");
  return { status, output: run.output };
}

export function runCommand(...args) {
  return runProgram(COMMAND, args);
}

/** Starts a Node program, and waits for the address that it prints. */
export async function startProgram(script, args, options) {
  const run = launch(script, args, options);
  const stop = () => run.child.kill();
  process.on("exit", stop);
  run.child.on("close", () => process.off("exit", stop));
  const url = await new Promise((resolve, reject) => {
    run.child.stdout.on("data", () => {
      const address = /http:\/\/\S+\/(?=\n)/.exec(run.output);
      if (address) resolve(address[0]);
    });
    run.child.on("close", () => reject(new Error(`${args.join(" ")} ended early:\n${run.output}`)));
  });
  return { url, stop, output: () => run.output };
}

/** Builds an app into `out`, and throws if that fails. */
export async function buildApp(folder, out, flags = []) {
  const { status, output } = await runCommand("build", folder, "--out", out, ...flags);
  if (status !== 0) throw new Error(`The build failed:\n${output}`);
  return output;
}

/** Runs an app in `dev`, `serve` or `build`, the last behind a static host. */
export async function startApp(mode, folder, flags = []) {
  if (mode !== "build") return { folder, ...(await startProgram(COMMAND, [mode, folder, "--port", "0", ...flags])) };
  const out = createFolder();
  const output = await buildApp(folder, out, flags);
  return { folder, out, output: () => output, ...(await startStaticHost(out)) };
}
