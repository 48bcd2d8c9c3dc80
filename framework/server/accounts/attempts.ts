// Limits on guessing passwords, and on what checking them may cost the server.
import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { Refusal } from "../refusal.ts";

const WINDOW_MS = 60_000;
/** Wrong passwords in a window. */
const MAX_WRONG = { pair: 10, client: 30, name: 30, credential: 10 };
/** A hash takes 128 MB and one of Node's four threads, which read files too. */
const AT_ONCE = 2;
const MAX_WAITING = { all: 500, client: 100 };
const MAX_KNOWN_PAIRS = 20_000;

type Limits = [key: string, most: number][];

export class Attempts {
  readonly #queue = new PQueue({ concurrency: AT_ONCE });
  readonly #waiting = new Map<string, number>();
  /** The window that ends first comes first. */
  readonly #wrong = new Map<string, { count: number; until: number }>();
  /** Names with a client from which they have logged in. Guesses from elsewhere never keep those out. */
  readonly #knownPairs = new LRUCache<string, true>({ max: MAX_KNOWN_PAIRS });

  /** A name that nobody has is limited like any other. */
  async logIn(name: string, client: string, isRight: () => Promise<boolean>): Promise<boolean> {
    const pair = `pair ${client} ${name}`;
    const limits: Limits = [[pair, MAX_WRONG.pair]];
    if (!this.#knownPairs.has(pair))
      limits.push([`client ${client}`, MAX_WRONG.client], [`name ${name}`, MAX_WRONG.name]);
    if (!(await this.#attempt(client, limits, isRight))) return false;
    this.#knownPairs.set(pair, true);
    return true;
  }

  /** For someone who is logged in. It counts by session or token, so no stranger's guess keeps them from a change. */
  confirm(credential: string, name: string, isRight: () => Promise<boolean>): Promise<boolean> {
    const limits: Limits = [
      [`credential ${credential}`, MAX_WRONG.credential],
      [`user ${name}`, MAX_WRONG.name],
    ];
    return this.#attempt(`user ${name}`, limits, isRight);
  }

  /** Whoever has the fewest hashes waiting goes first, so a flood holds up only its sender. */
  async inTurn<T>(client: string, hash: () => Promise<T>): Promise<T> {
    const waiting = this.#waiting.get(client) ?? 0;
    const isFull = this.#queue.size >= (waiting === 0 ? 2 : 1) * MAX_WAITING.all;
    if (isFull || waiting >= MAX_WAITING.client)
      throw new Refusal(429, "Too many passwords are being checked. Try again soon.", undefined, 5);

    this.#waiting.set(client, waiting + 1);
    try {
      return await this.#queue.add(hash, { priority: -waiting });
    } finally {
      const left = (this.#waiting.get(client) as number) - 1;
      if (left > 0) this.#waiting.set(client, left);
      else this.#waiting.delete(client);
    }
  }

  async #attempt(client: string, limits: Limits, isRight: () => Promise<boolean>): Promise<boolean> {
    this.#assertWithin(limits);
    return this.inTurn(client, async () => {
      // Again, or guesses that were sent at once would all be tried.
      this.#assertWithin(limits);
      if (await isRight()) return true;
      for (const [key] of limits) {
        const window = this.#wrong.get(key) ?? { count: 0, until: Date.now() + WINDOW_MS };
        window.count++;
        this.#wrong.set(key, window);
      }
      return false;
    });
  }

  #assertWithin(limits: Limits): void {
    const now = Date.now();
    for (const [key, { until }] of this.#wrong) {
      if (until > now) break;
      this.#wrong.delete(key);
    }
    for (const [key, most] of limits) {
      const window = this.#wrong.get(key);
      if (!window || window.count < most) continue;
      const retryAfterSeconds = Math.ceil((window.until - now) / 1000);
      throw new Refusal(429, "Too many wrong passwords. Try again in a minute.", undefined, retryAfterSeconds);
    }
  }
}
