// Takes one session's steps in turn, each within its time, and ends the session when it is idle or stuck.
import PQueue from "p-queue";
import type { WebSettings } from "../../../compiler/web-config.ts";
import { messageOf } from "../../../core/diagnostic.ts";
import { TimeIsUp, within } from "../deadline.ts";
import type { Step } from "./input.ts";
import { Session } from "./session.ts";
import { takeStep } from "./steps.ts";

const START_SECONDS = 60;
const MAX_WAIT_SECONDS = 10;
const RECOVERY_SECONDS = 2;

export class Driver {
  readonly session: Session;
  readonly #settings: () => WebSettings;
  readonly #onEnd: () => void;
  readonly #queue = new PQueue({ concurrency: 1 });
  #idleTimer: NodeJS.Timeout | undefined;
  #isEnded = false;

  constructor(settings: () => WebSettings, onEnd: () => void) {
    this.#settings = settings;
    this.#onEnd = onEnd;
    this.session = new Session(() => settings().allow);
    this.#queue.addEventListener("active", () => clearTimeout(this.#idleTimer));
    this.#queue.addEventListener("idle", () => {
      clearTimeout(this.#idleTimer);
      if (!this.#isEnded) this.#idleTimer = setTimeout(() => this.end(), settings().idle_seconds * 1000).unref();
    });
  }

  /** Gives the page's text after the step. */
  take(step: Step, signal?: AbortSignal): Promise<string> {
    return this.#queue.add(() => this.#take(step, signal), { signal });
  }

  end(): Promise<void> {
    this.#isEnded = true;
    clearTimeout(this.#idleTimer);
    this.#onEnd();
    return this.session.close();
  }

  async #take(step: Step, signal?: AbortSignal): Promise<string> {
    const { session } = this;
    await within({ seconds: START_SECONDS, subject: "Starting the browser", signal }, () => session.ready);
    const seconds = this.#settings().timeout_seconds;
    // The rest of the time is for reading what has loaded.
    const deadline = performance.now() + Math.min(MAX_WAIT_SECONDS, seconds / 2) * 1000;
    session.confirms = step.confirm === true;
    try {
      return await within({ seconds, subject: "The step", signal }, (signal) =>
        takeStep(step, { session, deadline, signal }),
      );
    } catch (error) {
      const wasCutShort = signal?.aborted || error instanceof TimeIsUp;
      if (session.tab && (!wasCutShort || (await this.#recovers()))) throw error;
      await this.end();
      const cause = wasCutShort ? `${messageOf(error)} The page does not answer` : "The page has crashed or closed";
      throw new Error(`${cause}, so its session has ended.`, { cause: error });
    } finally {
      session.confirms = false;
    }
  }

  /** A server that keeps the page waiting can be given up on. A script that never ends cannot. */
  #recovers(): Promise<boolean> {
    const cdp = this.session.tab?.cdp;
    return within({ seconds: RECOVERY_SECONDS, subject: "The page" }, async () => {
      await cdp?.send("Page.stopLoading");
      await cdp?.send("Runtime.evaluate", { expression: "0" });
      return true;
    }).catch(() => false);
  }
}
