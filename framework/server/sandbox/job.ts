import type { ChildProcessWithoutNullStreams } from "node:child_process";
import type { SandboxSettings } from "../../compiler/sandbox-config.ts";

export const MB = 2 ** 20;
export const WORKSPACE = "/workspace";
/** The user and group `nobody`. */
export const NOBODY = 65_534;

export type Interpreter = "python3" | "node" | "bash" | "ruby";

/** What is to run in a fresh sandbox, whatever the engine. */
export interface Job {
  /** The one that it cannot do without. */
  interpreter: Interpreter;
  command: string[];
  env: Record<string, string>;
  settings: SandboxSettings;
  /** When it should end by itself, where it could outlive the server. */
  lastSecond?: number;
}

/** Node maps this much for machine code as it starts. It stays all but unused, and the kernel counts it whole. */
export const NODE_CODE_RANGE_MB = 512;

/** The cap on the data of each of its processes. */
export function maxDataBytes({ interpreter, settings }: Job): number {
  return (settings.memory_mb + (interpreter === "node" ? NODE_CODE_RANGE_MB : 0)) * MB;
}

export interface Launched {
  child: ChildProcessWithoutNullStreams;
  /** Ends every process in the sandbox. */
  kill(): void;
}

export interface Engine {
  launch(job: Job): Promise<Launched>;
  /** What to do when it has said `failure`, and not started. */
  advise(failure: string): string;
}
