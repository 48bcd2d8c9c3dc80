// What a script or a shell command gives back.
import type { SandboxSettings } from "../../compiler/sandbox-config.ts";

/** A model gets no more of each stream. */
const MAX_CHARACTERS_FOR_MODEL = 50_000;

export interface RunResult {
  stdout: string;
  stderr: string;
  exit_code: number;
  duration_ms: number;
  timed_out: boolean;
}

/** The cap at which a run was ended. */
export type Cap = "time" | "output";

/** One stream, up to its cap. */
export class Output {
  readonly #chunks: Buffer[] = [];
  #room: number;

  constructor({ output_kb }: SandboxSettings) {
    this.#room = output_kb * 1024;
  }

  /** Whether all of it fitted. */
  add(chunk: Buffer): boolean {
    if (this.#room > 0) this.#chunks.push(chunk.subarray(0, this.#room));
    this.#room -= chunk.length;
    return this.#room >= 0;
  }

  text(): string {
    // As a stream, so that a character which the cap has cut is left out.
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(Buffer.concat(this.#chunks), {
      stream: this.#room < 0,
    });
  }
}

export function explainCap(cap: Cap, { timeout, output_kb }: SandboxSettings): string {
  return cap === "time"
    ? `It was ended after ${timeout} s (sandbox.timeout).`
    : `It was ended, and its output truncated, at the limit of ${output_kb} KB (sandbox.output_kb).`;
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
