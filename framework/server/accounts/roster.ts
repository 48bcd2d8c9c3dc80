import fs from "node:fs";
import path from "node:path";
import { Refusal } from "../refusal.ts";
import { Directory } from "./directory.ts";
import { ACCOUNTS_FILE, readAccounts } from "./store.ts";

const RETRY_MS = 1000;

type Listener = (now: Directory, before: Directory | undefined) => void;

/** The accounts as they are on disk at this moment. It costs one `stat` while the file stays the same. */
export class Roster {
  /** Why `current` has nothing. */
  failure: Refusal | undefined;
  readonly #data: string;
  readonly #location: string;
  readonly #onChange: Listener;
  #signature: string | undefined;
  #lastGood: Directory | undefined;

  constructor(data: string, onChange: Listener) {
    this.#data = data;
    this.#location = path.join(data, ACCOUNTS_FILE);
    this.#onChange = onChange;
  }

  current(): Directory | undefined {
    const signature = this.#sign();
    if (signature !== this.#signature) {
      this.#signature = signature;
      this.#read();
    }
    return this.failure ? undefined : this.#lastGood;
  }

  /** The next call of `current` reads the file. */
  forget(): void {
    this.#signature = undefined;
  }

  #read(): void {
    const before = this.#lastGood;
    try {
      this.#lastGood = new Directory(readAccounts(this.#data));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // At the start, the command itself says it.
      if (before && error.message !== this.failure?.message) console.error(`[seamwork] ${error.message}`);
      this.failure = error;
      // The cause may pass with the file unchanged, as when the process has too many open.
      setTimeout(() => this.forget(), RETRY_MS).unref();
      return;
    }
    this.failure = undefined;
    this.#onChange(this.#lastGood, before);
  }

  #sign(): string {
    try {
      const stats = fs.statSync(this.#location, { throwIfNoEntry: false });
      return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "none";
    } catch {
      return "unreadable";
    }
  }
}
