import PQueue from "p-queue";
import type { Bundle } from "../../compiler/overlay/bundle.ts";
import type { Overlay, OverlayRequest } from "../../compiler/overlay/overlay.ts";
import { OverlayProcess } from "./overlay-process.ts";

const MAX_PROCESSES = 4;
/** An overlay that takes longer gives up its turn, and the others go on in a new process. */
const SLOW_MS = 1000;

/** Makes the overlays of one version of the app. One process does, for as long as every layer is quick. */
export class OverlayPool {
  readonly #bundle: Bundle;
  readonly #queue = new PQueue({ concurrency: 1 });
  #slow = 0;
  #spare: OverlayProcess | undefined;
  #isClosed = false;

  constructor(bundle: Bundle) {
    this.#bundle = bundle;
  }

  /** Spares the first caller the wait for a process. */
  warmUp(): void {
    if (!this.#isClosed && (this.#spare?.hasEnded ?? true)) this.#spare = new OverlayProcess(this.#bundle);
  }

  create(request: OverlayRequest): Promise<Overlay> {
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
        return await worker.create(request, () => {
          timer = setTimeout(onSlow, SLOW_MS);
        });
      } finally {
        clearTimeout(timer);
        this.#release(worker);
        if (isSlow) this.#countSlow(-1);
      }
    });
  }

  /** What has been asked for is still made. */
  close(): void {
    this.#isClosed = true;
    void this.#queue.onIdle().then(() => this.#spare?.end());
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
