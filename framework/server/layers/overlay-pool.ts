import PQueue from "p-queue";
import type { Bundle } from "../../compiler/overlay/bundle.ts";
import type { Overlay, OverlayRequest } from "../../compiler/overlay/overlay.ts";
import type { OverlayMessage, OverlayReply } from "../../compiler/overlay/process.ts";
import { OverlayProcess, Stopped } from "./overlay-process.ts";

const MAX_PROCESSES = 4;
/** A job that takes longer gives up its turn, and the others go on in a new process. */
const SLOW_MS = 1000;
/** The checks take longer than an overlay, so they wait until nobody does. */
const IDLE_MS = 1000;

/** Makes the overlays of one version of the app. One process does, for as long as every layer is quick. */
export class OverlayPool {
  readonly #bundle: Bundle;
  readonly #queue = new PQueue({ concurrency: 1 });
  #slow = 0;
  #spare: OverlayProcess | undefined;
  #isClosed = false;
  #isChecking = false;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(bundle: Bundle) {
    this.#bundle = bundle;
  }

  /** Spares the first caller the wait for a process. */
  warmUp(): void {
    if (!this.#isClosed && (this.#spare?.hasEnded ?? true)) this.#spare = new OverlayProcess(this.#bundle);
  }

  async create(request: OverlayRequest): Promise<Overlay> {
    clearTimeout(this.#idleTimer);
    try {
      return (await this.#run(request)) as Overlay;
    } catch (error) {
      // Only a layer that ends a second process too is to blame.
      if (error instanceof Stopped) return (await this.#run(request)) as Overlay;
      throw error;
    } finally {
      this.#checkIn(IDLE_MS);
    }
  }

  /** What has been asked for is still made. */
  close(): void {
    this.#isClosed = true;
    void this.#queue.onIdle().then(() => this.#spare?.end());
  }

  #checkIn(milliseconds: number): void {
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => this.#check(), milliseconds).unref();
  }

  /** It is a job like any other, or the next person would wait behind it, and be blamed for the time. */
  async #check(): Promise<void> {
    if (this.#isChecking || this.#isClosed || this.#spare?.hasEnded !== false) return;
    this.#isChecking = true;
    const hasMore = await this.#run("check").catch((error) => {
      console.error(`[seamwork] A personal layer was not checked for mistakes: ${error.message}.`);
    });
    this.#isChecking = false;
    if (hasMore) this.#checkIn(0);
  }

  #run(job: OverlayMessage): Promise<OverlayReply["result"]> {
    return this.#queue.add(async () => {
      const worker = this.#spare?.hasEnded === false ? this.#spare : new OverlayProcess(this.#bundle);
      this.#spare = undefined;
      let timer: NodeJS.Timeout | undefined;
      let isSlow = false;
      const onSlow = (): void => {
        isSlow = true;
        this.#countSlow(1);
      };
      try {
        return await worker.run(job, () => {
          timer = setTimeout(onSlow, SLOW_MS);
        });
      } finally {
        clearTimeout(timer);
        this.#release(worker);
        if (isSlow) this.#countSlow(-1);
      }
    });
  }

  #release(worker: OverlayProcess): void {
    if (this.#spare?.hasEnded === false || (this.#isClosed && this.#queue.size === 0)) worker.end();
    else this.#spare = worker;
  }

  #countSlow(change: number): void {
    this.#slow += change;
    this.#queue.concurrency = Math.min(1 + this.#slow, MAX_PROCESSES);
  }
}
