// What a script or a shell command gives back.
import type { SandboxSettings } from "../../compiler/sandbox-config.ts";
import { NODE_CODE_RANGE_MB } from "./job.ts";

const KILLED = 137;
/** A model gets no more of each stream. */
const MAX_CHARACTERS_FOR_MODEL = 50_000;

export interface RunResult {
  stdout: string;
  stderr: string;
  exit_code: number;
  duration_ms: number;
  timed_out: boolean;
}

type Stream = "stdout" | "stderr";

/** Gathers one run's output from now on, and calls `kill` once, at a cap or when the caller leaves. */
export class Capture {
  readonly #began = performance.now();
  readonly #chunks: Record<Stream, Buffer[]> = { stdout: [], stderr: [] };
  readonly #room: Record<Stream, number>;
  readonly #settings: SandboxSettings;
  readonly #signal: AbortSignal | undefined;
  readonly #kill: () => void;
  readonly #timer: NodeJS.Timeout;
  readonly #onAbort = (): void => this.#end("caller");
  #cause: "time" | "output" | "caller" | undefined;

  constructor(settings: SandboxSettings, signal: AbortSignal | undefined, kill: () => void) {
    this.#settings = settings;
    this.#signal = signal;
    this.#kill = kill;
    this.#room = { stdout: settings.output_kb * 1024, stderr: settings.output_kb * 1024 };
    this.#timer = setTimeout(() => this.#end("time"), signal?.aborted ? 0 : settings.timeout * 1000);
    signal?.addEventListener("abort", this.#onAbort);
  }

  add(stream: Stream, chunk: Buffer): void {
    if (this.#room[stream] > 0) this.#chunks[stream].push(chunk.subarray(0, this.#room[stream]));
    this.#room[stream] -= chunk.length;
    if (this.#room[stream] < 0) this.#end("output");
  }

  /** Throws if the caller has left. */
  finish(exitCode: number): RunResult {
    clearTimeout(this.#timer);
    this.#signal?.removeEventListener("abort", this.#onAbort);
    this.#signal?.throwIfAborted();
    const stderr = this.#textOf("stderr");
    const note = this.#cause ? this.#explain() : explainCrash(stderr);
    return {
      stdout: this.#textOf("stdout"),
      stderr: note ? withNote(stderr, note) : stderr,
      exit_code: this.#cause ? KILLED : exitCode,
      duration_ms: Math.round(performance.now() - this.#began),
      timed_out: this.#cause === "time",
    };
  }

  #end(cause: "time" | "output" | "caller"): void {
    if (this.#cause) return;
    this.#cause = cause;
    this.#kill();
  }

  #textOf(stream: Stream): string {
    // As a stream, a character that the cap has cut is left out.
    const options = { stream: this.#room[stream] < 0 };
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(Buffer.concat(this.#chunks[stream]), options);
  }

  #explain(): string {
    const { timeout, output_kb } = this.#settings;
    return this.#cause === "time"
      ? `It timed out after ${timeout} s (sandbox.timeout), and was ended.`
      : `Its output is truncated at the limit of ${output_kb} KB (sandbox.output_kb), and it was ended.`;
  }
}

function explainCrash(stderr: string): string | undefined {
  if (!stderr.includes("Failed to reserve virtual memory for CodeRange")) return undefined;
  const cause = `Each Node and each Worker that it starts counts ${NODE_CODE_RANGE_MB} MB against sandbox.memory_mb.`;
  return `${cause} Raise that, or give a Worker resourceLimits.codeRangeSizeMb.`;
}

/** `stderr`, with the sandbox's own word as its last line. */
export function withNote(stderr: string, note: string): string {
  return `${stderr}${stderr === "" || stderr.endsWith("\n") ? "" : "\n"}[seamwork] ${note}\n`;
}

function shortened(text: string): string {
  const excess = text.length - MAX_CHARACTERS_FOR_MODEL;
  const half = MAX_CHARACTERS_FOR_MODEL / 2;
  return excess > 0 ? `${text.slice(0, half)}\n[${excess} characters are left out]\n${text.slice(-half)}` : text;
}

export function forModelToRead(result: RunResult): string {
  return JSON.stringify({ ...result, stdout: shortened(result.stdout), stderr: shortened(result.stderr) });
}
