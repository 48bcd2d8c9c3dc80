import fs from "node:fs";

/** Lets the writes of one save land before its files are read. */
const QUIET_MS = 10;
/** Vite's watcher drops a change that follows another within 50 ms, so each file gets a second look. */
const SECOND_LOOK_MS = 70;

function stampOf(location: string): string {
  const stats = fs.existsSync(location) ? fs.statSync(location, { throwIfNoEntry: false }) : undefined;
  return `${stats?.ino} ${stats?.mtimeMs} ${stats?.size}`;
}

/** Gathers a watcher's events into batches. */
export class Changes {
  readonly #onBatch: (locations: Set<string>) => void;
  #pending = new Set<string>();
  #timer: NodeJS.Timeout | undefined;

  constructor(onBatch: (locations: Set<string>) => void) {
    this.#onBatch = onBatch;
  }

  note(location: string): void {
    this.#pending.add(location);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), QUIET_MS).unref();
  }

  /** Hands on what is pending, if anything is. */
  flush(): void {
    clearTimeout(this.#timer);
    const locations = this.#pending;
    if (locations.size === 0) return;
    this.#pending = new Set();

    const stamps = [...locations].map((location) => ({ location, stamp: stampOf(location) }));
    const lookAgain = (): void => {
      for (const { location, stamp } of stamps) if (stampOf(location) !== stamp) this.note(location);
    };
    setTimeout(lookAgain, SECOND_LOOK_MS).unref();
    this.#onBatch(locations);
  }
}
