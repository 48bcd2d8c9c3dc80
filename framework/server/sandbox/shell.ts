import { randomUUID } from "node:crypto";
import type { SandboxSettings } from "../../compiler/sandbox-config.ts";
import { MarkedStream } from "./marked-stream.ts";
import { Capture, type RunResult, withNote } from "./output.ts";
import { openSandbox, type Sandbox } from "./sandbox.ts";
import { KILLED_STATUS, SUPERVISOR_COMMAND } from "./shell-supervisor.ts";

/** If a kill takes longer, the whole sandbox is ended. */
const PATIENCE_MS = 5000;
const KEPT = "So was every other process in the shell. Its files, and earlier variables, are kept.";
const GONE = "The shell has ended, and its files are gone. Start another with start_shell.";

/** A sandbox that lasts between commands. */
export class Shell {
  readonly ended: Promise<unknown>;
  readonly #sandbox: Sandbox;
  readonly #streams: Record<"stdout" | "stderr", MarkedStream>;

  static async open(settings: SandboxSettings, signal?: AbortSignal): Promise<Shell> {
    return new Shell(
      await openSandbox({ interpreter: "bash", command: SUPERVISOR_COMMAND, settings }, undefined, signal),
    );
  }

  private constructor(sandbox: Sandbox) {
    this.#sandbox = sandbox;
    this.#streams = { stdout: new MarkedStream(sandbox.stdout), stderr: new MarkedStream(sandbox.stderr) };
    this.ended = sandbox.ended;
  }

  /** One at a time. `command` is not empty, and has no null character. */
  async execute(command: string, settings: SandboxSettings, signal?: AbortSignal): Promise<RunResult> {
    const { stdin, kill } = this.#sandbox;
    const mark = randomUUID();
    let patience: NodeJS.Timeout | undefined;
    const capture = new Capture(settings, signal, () => {
      stdin.write(`${mark}\0\0`);
      patience = setTimeout(kill, PATIENCE_MS);
    });
    const isLast = (status: string): boolean => !patience || status === KILLED_STATUS;
    const read = (name: "stdout" | "stderr"): Promise<string | undefined> =>
      this.#streams[name].read({ mark, isLast, onOutput: (chunk) => capture.add(name, chunk) });

    stdin.write(`${mark}\0${command}\0`);
    let statuses = await Promise.all([read("stdout"), read("stderr")]);
    // One stream may have had the command's own mark just before the kill was sent.
    if (patience) {
      const toKill = (name: "stdout" | "stderr", status?: string) => (status && !isLast(status) ? read(name) : status);
      statuses = await Promise.all([toKill("stdout", statuses[0]), toKill("stderr", statuses[1])]);
    }
    clearTimeout(patience);

    const isGone = statuses.includes(undefined);
    const result = capture.finish(isGone ? await this.stop() : Number(statuses[0]));
    return isGone || patience ? { ...result, stderr: withNote(result.stderr, isGone ? GONE : KEPT) } : result;
  }

  stop(): Promise<number> {
    const { stdout, stderr, kill, ended } = this.#sandbox;
    kill();
    stdout.resume();
    stderr.resume();
    return ended;
  }
}
