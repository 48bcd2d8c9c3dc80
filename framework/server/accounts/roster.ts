import fs from "node:fs";
import path from "node:path";
import { Directory } from "./directory.ts";
import { AccountError } from "./errors.ts";
import { ACCOUNTS_FILE, readAccounts } from "./store.ts";

/** The accounts as they are on disk at this moment. It costs one `stat` while the file stays the same. */
export class Roster {
  readonly #data: string;
  readonly #location: string;
  readonly #onChange: (now: Directory | AccountError) => void;
  #signature: string | undefined;
  #state!: Directory | AccountError;

  constructor(data: string, onChange: (now: Directory | AccountError) => void) {
    this.#data = data;
    this.#location = path.join(data, ACCOUNTS_FILE);
    this.#onChange = onChange;
  }

  /** Or else why they cannot be read. */
  current(): Directory | AccountError {
    const signature = this.#sign();
    if (signature === this.#signature) return this.#state;
    this.#signature = signature;
    try {
      this.#state = new Directory(readAccounts(this.#data));
    } catch (error) {
      if (!(error instanceof AccountError)) throw error;
      this.#state = error;
      // The cause may pass with the file unchanged, as when the process has too many open.
      setTimeout(() => this.forget(), 1000).unref();
    }
    this.#onChange(this.#state);
    return this.#state;
  }

  forget(): void {
    this.#signature = undefined;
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
