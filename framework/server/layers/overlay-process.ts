import { type ChildProcess, fork } from "node:child_process";
import { withCodeCache } from "../../compiler/code-cache.ts";
import type { Bundle } from "../../compiler/overlay/bundle.ts";
import type { OverlayMessage, OverlayReply } from "../../compiler/overlay/process.ts";
import { PACKAGE_ROOT } from "../../compiler/package-root.ts";

const MAX_SECONDS = 20;
const MAX_HEAP_MB = 1024;
/** With Node's default, garbage piles up until the process takes twice the memory. */
const YOUNG_HEAP_MB = 8;

/** The process ended by itself or from outside, which need not be the fault of what it was asked. */
export class Stopped extends Error {}

/** A process that holds the shared model, and does one job at a time. */
export class OverlayProcess {
  hasEnded = false;
  readonly #child: ChildProcess;
  readonly #loaded: Promise<unknown>;

  constructor(bundle: Bundle) {
    const execArgv = [`--max-old-space-size=${MAX_HEAP_MB}`, `--max-semi-space-size=${YOUNG_HEAP_MB}`];
    this.#child = fork(`${PACKAGE_ROOT}/dist/cli/overlay-process.js`, {
      serialization: "advanced",
      execArgv,
      env: withCodeCache(),
    });
    for (const event of ["exit", "error"]) this.#child.on(event, () => this.end());
    this.#loaded = this.#ask(bundle);
    this.#loaded.catch(() => this.end());
  }

  /** `onStart` is called once the shared model has been loaded. */
  async run(job: OverlayMessage, onStart: () => void): Promise<OverlayReply["result"]> {
    await this.#loaded;
    onStart();
    let isLate = false;
    const timer = setTimeout(() => {
      isLate = true;
      this.end();
    }, MAX_SECONDS * 1000);
    try {
      return await this.#ask(job);
    } catch (error) {
      throw isLate ? new Error(`it takes more than ${MAX_SECONDS} s to compile`) : error;
    } finally {
      clearTimeout(timer);
    }
  }

  end(): void {
    this.hasEnded = true;
    this.#child.kill("SIGKILL");
  }

  #ask(message: OverlayMessage): Promise<OverlayReply["result"]> {
    return new Promise((resolve, reject) => {
      const onEnd = (): void => {
        this.end();
        reject(new Stopped("the compiler stopped, perhaps for lack of memory"));
      };
      this.#child.once("close", onEnd).once("message", ({ result, failure }: OverlayReply) => {
        this.#child.off("close", onEnd);
        if (failure === undefined) resolve(result);
        else reject(new Error(failure));
      });
      this.#child.send(message, (error) => error && onEnd());
    });
  }
}
