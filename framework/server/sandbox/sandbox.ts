import os from "node:os";
import type { Readable, Writable } from "node:stream";
import type { SandboxSettings } from "../../compiler/sandbox-config.ts";
import { Refusal } from "../refusal.ts";
import { bubblewrap } from "./bubblewrap.ts";
import { docker } from "./docker.ts";
import { type Engine, type Job, WORKSPACE } from "./job.ts";

/** Docker may have an image to fetch. */
const START_MS = 300_000;
const MAX_REASON_CHARACTERS = 1000;

/** A job's first output, once all is set up. An engine's failure can then not be taken for the script's. */
export const SAY_READY = "printf .";

export interface Sandbox {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Resolves to the exit code, once the output has been read. */
  ended: Promise<number>;
  kill(): void;
}

function engineOf({ engine }: SandboxSettings): Engine {
  return engine === "bubblewrap" || (engine === "auto" && process.platform === "linux") ? bubblewrap : docker;
}

function variablesOf({ env }: SandboxSettings): Record<string, string> {
  const passed = Object.entries(env).map(([name, value]) => [name, value ?? process.env[name]]);
  return { HOME: WORKSPACE, LANG: "C.UTF-8", ...Object.fromEntries(passed.filter(([, value]) => value !== undefined)) };
}

/** Resolves once the job has said that it is ready, and `signal` holds until then. Without `input`, its stdin stays open. */
export async function openSandbox(job: Omit<Job, "env">, input?: Uint8Array[], signal?: AbortSignal): Promise<Sandbox> {
  const engine = engineOf(job.settings);
  const launched = await engine.launch({ ...job, env: variablesOf(job.settings) });
  const { child } = launched;
  let failure = "";
  let hasEnded = false;
  child.on("error", (error) => {
    failure = error.message;
  });
  const ended = new Promise<number>((resolve) => {
    child.on("close", (code, killer) => {
      hasEnded = true;
      resolve(code ?? 128 + os.constants.signals[killer as NodeJS.Signals]);
    });
  });
  function kill(): void {
    if (!hasEnded) launched.kill();
  }
  const { stdin, stdout, stderr } = child;
  // A server that is out of descriptors gets a child with no streams.
  if (!stdin) throw new Refusal(503, "The sandbox did not start: the server has too many open files.");

  // A job need not read all that it is sent.
  stdin.on("error", () => {});
  for (const chunk of input ?? []) stdin.write(chunk);
  if (input) stdin.end();
  const timer = setTimeout(kill, START_MS);
  signal?.addEventListener("abort", kill);
  if (signal?.aborted) kill();
  // Node throws away what a child that has exited wrote to a stream without such a listener.
  const hold = (): void => {};
  stderr.on("readable", hold);
  await new Promise((resolve) => stdout.once("readable", resolve).once("close", resolve));
  const isReady = stdout.read(1) !== null;
  stderr.off("readable", hold);
  clearTimeout(timer);
  signal?.removeEventListener("abort", kill);
  if (isReady && !signal?.aborted) return { stdin, stdout, stderr, ended, kill };

  stderr.on("data", (chunk) => {
    failure = (failure + chunk).slice(-MAX_REASON_CHARACTERS);
  });
  stdout.resume();
  await ended;
  signal?.throwIfAborted();
  throw new Refusal(503, `The sandbox did not start, so nothing is run: ${failure.trim()}\n${engine.advise(failure)}`);
}
