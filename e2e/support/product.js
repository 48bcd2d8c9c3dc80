import path from "node:path";
import { runProgram } from "seamwork/testing/playwright";

export const PROJECT_ROOT = path.resolve(import.meta.dirname, "../..");
export const COMMAND = path.join(PROJECT_ROOT, "dist/cli/main.js");

export function runCommand(...args) {
  return runProgram(COMMAND, args);
}

/** Builds an app into `out`, and throws if that fails. */
export async function buildApp(folder, out, flags = []) {
  const { status, output } = await runCommand("build", folder, "--out", out, ...flags);
  if (status !== 0) throw new Error(`The build failed:\n${output}`);
  return output;
}
