import type { SandboxSettings } from "../../compiler/sandbox-config.ts";
import { Refusal } from "../refusal.ts";

/** All that wait may be this many times one person's share. */
export const SHARES = 4;

type Limits = Pick<SandboxSettings, "concurrency" | "queue">;

interface Ticket {
  owner: string;
  start(): void;
}

/** Runs a stated number at once. A free place goes to whoever has the fewest, so nobody waits behind another's pile. */
export class FairQueue {
  readonly #running = new Set<Ticket>();
  readonly #waiting = new Set<Ticket>();

  async run<T>(owner: string, limits: Limits, signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    signal?.throwIfAborted();
    if (this.#running.size >= limits.concurrency) this.#assertRoom(owner, limits);
    const ticket: Ticket = { owner, start() {} };
    let leave = (): void => {};
    try {
      await new Promise<void>((resolve, reject) => {
        ticket.start = resolve;
        leave = () => reject(signal?.reason);
        signal?.addEventListener("abort", leave);
        this.#waiting.add(ticket);
        this.#advance(limits);
      });
      return await work();
    } finally {
      signal?.removeEventListener("abort", leave);
      this.#waiting.delete(ticket);
      this.#running.delete(ticket);
      this.#advance(limits, owner);
    }
  }

  #assertRoom(owner: string, { concurrency, queue }: Limits): void {
    if (countOf(this.#waiting, owner) < queue && this.#waiting.size < queue * SHARES) return;
    const limits = `${concurrency} run at once, and ${queue} of one person's may wait`;
    throw new Refusal(429, `Too many scripts are running: ${limits}. Try again shortly.`);
  }

  /** Among equals, whoever has just had a turn comes last. */
  #advance({ concurrency }: Limits, lastOwner?: string): void {
    const loadOf = ({ owner }: Ticket): number => 2 * countOf(this.#running, owner) + Number(owner === lastOwner);
    while (this.#running.size < concurrency && this.#waiting.size > 0) {
      const next = [...this.#waiting].reduce((best, ticket) => (loadOf(ticket) < loadOf(best) ? ticket : best));
      this.#waiting.delete(next);
      this.#running.add(next);
      next.start();
    }
  }
}

function countOf(tickets: Set<Ticket>, owner: string): number {
  return [...tickets].filter((ticket) => ticket.owner === owner).length;
}

/** One for the whole server, since it guards the machine. */
export const runQueue = new FairQueue();
