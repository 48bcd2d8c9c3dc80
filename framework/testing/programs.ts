import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import type { Host } from "./static-host.ts";

export interface Running extends Host {
  /** All that it has printed so far. */
  output(): string;
  /** Not there for a build, which has no process. */
  pid?: number;
}

function launch(script: string, args: string[], options?: SpawnOptions): { child: ChildProcess; output(): string } {
  // Playwright forces colours on its workers, and beside a user's NO_COLOR, Node would warn of that in the output.
  const env = { ...(options?.env ?? process.env), FORCE_COLOR: undefined };
  const child = spawn(process.execPath, [script, ...args], { ...options, env, stdio: "pipe" });
  let text = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (chunk) => {
      text += chunk;
    });
  }
  return { child, output: () => stripVTControlCharacters(text) };
}

/** Runs a Node program to its end. */
export async function runProgram(
  script: string,
  args: string[],
  options?: SpawnOptions,
): Promise<{ status: number; output: string }> {
  const { child, output } = launch(script, args, options);
  const [status] = await once(child, "close");
  return { status, output: output() };
}

/** Starts a Node program, and waits for the address that it prints. */
export async function startProgram(script: string, args: string[], options?: SpawnOptions): Promise<Running> {
  const { child, output } = launch(script, args, options);
  const stop = (): void => void child.kill();
  process.on("exit", stop);
  child.on("close", () => process.off("exit", stop));

  const url = await new Promise<string>((resolve, reject) => {
    child.stdout?.on("data", () => {
      const address = /(?<= )http:\/\/\S+\/(?=\n)/.exec(output());
      if (address) resolve(address[0]);
    });
    child.on("close", () => reject(new Error(`"${args.join(" ")}" ended early:\n${output()}`)));
  });
  return { url, stop, output, pid: child.pid };
}
