import { remember } from "../core/collections.ts";
import type { ModuleTree } from "../core/tree.ts";

interface Entry {
  value: unknown;
  /** The files on disk that the value came from and the paths that it looked up, through other entries too. */
  locations: Set<string>;
}

/** Stands for a location where a value depends on which files there are. */
export const WHOLE_TREE = "";
/** Stands for a location where a key is of no use after the next scan. */
export const THIS_SCAN = "scan";

/** Stands for a location where a value depends on whether anything fills this seam. */
export function seamLocation(id: string): string {
  return `seam ${id}`;
}

/** The locations that stand for the seams which only one of two trees fills. */
export function toggledSeams({ seams: before }: ModuleTree, { seams: after }: ModuleTree): string[] {
  return [...before.keys(), ...after.keys()].filter((id) => before.has(id) !== after.has(id)).map(seamLocation);
}

/** Remembers what was made from which files, so that an edit costs only the work that it touches. */
export class Memo {
  readonly #entries = new Map<unknown, Entry>();
  readonly #keysByLocation = new Map<string, Set<unknown>>();
  /** The locations of the entry that is being made. */
  #collecting: Set<string> | undefined;

  #parent: Memo | undefined;
  #outdated: ReadonlySet<unknown> = new Set();

  /** A memo for a tree with more files. It has all of this one's values but those from `replaced` locations or paths. */
  fork(replaced: string[]): Memo {
    const fork = new Memo();
    fork.#parent = this;
    fork.#outdated = new Set([WHOLE_TREE, ...replaced].flatMap((each) => [...(this.#keysByLocation.get(each) ?? [])]));
    return fork;
  }

  /** For the value that is being made. */
  dependOn(location: string): void {
    this.#collecting?.add(location);
  }

  /** `location` is the file that `make` reads, if it reads one itself. */
  get<T>(key: unknown, location: string | undefined, make: () => T): T {
    // Noted first, since what catches a failure of `make` depends on the file too.
    if (location !== undefined) this.dependOn(location);
    const entry = this.#entries.get(key) ?? this.#inherit(key) ?? this.#make(key, location, make);
    if (this.#collecting) for (const each of entry.locations) this.#collecting.add(each);
    return entry.value as T;
  }

  /** Gives the keys of the values that came from `location`. */
  forget(location: string): unknown[] {
    const keys = [...(this.#keysByLocation.get(location) ?? [])];
    for (const key of keys) {
      for (const each of this.#entries.get(key)?.locations ?? []) this.#keysByLocation.get(each)?.delete(key);
      this.#entries.delete(key);
    }
    this.#keysByLocation.delete(location);
    return keys;
  }

  #inherit(key: unknown): Entry | undefined {
    return this.#parent && !this.#outdated.has(key) ? this.#parent.#entries.get(key) : undefined;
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
