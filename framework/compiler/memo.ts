import { remember } from "../core/collections.ts";

interface Entry {
  value: unknown;
  /** The files on disk that the value came from, through other entries too. */
  locations: Set<string>;
}

/** Remembers what was made from which files, so that an edit costs only the work that it touches. */
export class Memo {
  readonly #entries = new Map<unknown, Entry>();
  readonly #keysByLocation = new Map<string, Set<unknown>>();
  /** The locations of the entry that is being made. */
  #collecting: Set<string> | undefined;

  /** `location` is the file that `make` reads, if it reads one itself. */
  get<T>(key: unknown, location: string | undefined, make: () => T): T {
    // Noted first, since what catches a failure of `make` depends on the file too.
    if (location !== undefined) this.#collecting?.add(location);
    const entry = this.#entries.get(key) ?? this.#make(key, location, make);
    if (this.#collecting) for (const each of entry.locations) this.#collecting.add(each);
    return entry.value as T;
  }

  forget(location: string): void {
    for (const key of this.#keysByLocation.get(location) ?? []) this.#entries.delete(key);
    this.#keysByLocation.delete(location);
  }

  #make(key: unknown, location: string | undefined, make: () => unknown): Entry {
    const outer = this.#collecting;
    const locations = new Set(location === undefined ? [] : [location]);
    this.#collecting = locations;
    try {
      const entry = { value: make(), locations };
      this.#entries.set(key, entry);
      for (const each of locations) remember(this.#keysByLocation, each, () => new Set()).add(key);
      return entry;
    } finally {
      this.#collecting = outer;
    }
  }
}
