import fs from "node:fs";
import path from "node:path";
import { DATA_MARKER } from "../compiler/data-folder.ts";
import { type Inputs, isInput, isUnread } from "../compiler/inputs.ts";
import { BUILD_RECORD } from "../compiler/output.ts";
import { remember } from "../core/collections.ts";

/** File times come from a coarser clock than `Date.now`. */
const CLOCK_MARGIN_MS = 20;
/** A folder that holds one of these is output or data, and changes all the time. */
const MARKERS = [BUILD_RECORD, DATA_MARKER];

/**
 * Reports each file or folder of an app that changes, comes or goes. It watches folders only. A watcher
 * that also tracks every file took a third of the dev server's start, and drops a save that follows another.
 */
export class Watcher {
  readonly #watchers = new Map<string, fs.FSWatcher>();
  /** The watched folders in each folder, so that dropping one needs no search. */
  readonly #inside = new Map<string, Set<string>>();
  /** On the nearest folder above each awaited place, for that place alone. */
  readonly #lookouts = new Map<string, fs.FSWatcher>();
  readonly #onChange: (location: string) => void;
  readonly #maxFolders: number;
  #inputs: Inputs = { folders: [], trees: [], awaited: [] };
  #hasWarned = false;

  constructor(onChange: (location: string) => void, maxFolders = Number.POSITIVE_INFINITY) {
    this.#maxFolders = maxFolders;
    this.#onChange = onChange;
  }

  /** Adds what is not watched yet. `since` is when the files were read, and anything newer is reported. */
  watch(inputs: Inputs, since: number): void {
    this.#inputs = inputs;
    // A lookout keeps its place watched. To add a file again would report a fresh save twice.
    const others = [...inputs.folders, ...inputs.trees].filter((location) => !this.#lookouts.has(location));
    for (const location of inputs.awaited) if (!this.#lookouts.has(location)) this.#lookOutFor(location);
    for (const location of others) this.#add(location, since - CLOCK_MARGIN_MS);
  }

  covers(location: string): boolean {
    return isInput(this.#inputs, location);
  }

  close(): void {
    for (const watchers of [this.#watchers, this.#lookouts]) {
      for (const watcher of watchers.values()) watcher.close();
      watchers.clear();
    }
    this.#inside.clear();
  }

  #lookOutFor(location: string): void {
    let next = location;
    while (!fs.existsSync(path.dirname(next)) && path.dirname(next) !== next) next = path.dirname(next);
    const folder = path.dirname(next);
    const wasThere = fs.existsSync(location);

    const onEvent = (event: string, name: string | null): void => {
      const isAboutFolder = event === "rename" && (name === path.basename(folder) || !fs.existsSync(folder));
      if (name !== path.basename(next) && !isAboutFolder) return;
      if (event === "rename") {
        this.#lookouts.get(location)?.close();
        this.#lookOutFor(location);
        this.#drop(location);
        this.#add(location, 0);
      }
      if (wasThere || fs.existsSync(location)) this.#report(location);
    };
    try {
      this.#lookouts.set(
        location,
        fs.watch(folder, { persistent: false }, onEvent).on("error", () => {}),
      );
    } catch (error) {
      this.#warn(folder, (error as NodeJS.ErrnoException).code);
    }
  }

  #warn(location: string, cause: string | undefined): void {
    if (cause === "ENOENT" || cause === "ENOTDIR" || this.#hasWarned) return;
    this.#hasWarned = true;
    console.error(
      `[seamwork] Changes in ${location}, and perhaps elsewhere, will be missed: it cannot be watched (${cause}).`,
    );
  }

  #add(location: string, since: number): void {
    if (this.#watchers.has(location)) return;
    try {
      const stats = fs.lstatSync(location);
      if (stats.ctimeMs >= since) this.#report(location);
      if (!stats.isDirectory()) return;
      if (this.#watchers.size < this.#maxFolders) this.#addFolder(location, since);
      else this.#warn(location, "too many folders");
    } catch (error) {
      this.#warn(location, (error as NodeJS.ErrnoException).code);
    }
  }

  #addFolder(folder: string, since: number): void {
    // Before the listing, so that nothing falls between the two.
    const watcher = fs.watch(folder, { persistent: false }, (event, name) => this.#onEvent(event, folder, name));
    watcher.on("error", () => this.#drop(folder));
    this.#watchers.set(folder, watcher);
    remember(this.#inside, path.dirname(folder), () => new Set()).add(folder);

    const entries = fs.readdirSync(folder, { withFileTypes: true });
    if (entries.some(({ name }) => MARKERS.includes(name))) {
      this.#drop(folder);
      return;
    }
    // A file is looked at only to learn whether it is new.
    const wanted = Number.isFinite(since) ? entries : entries.filter((entry) => entry.isDirectory());
    for (const { name } of wanted) if (!isUnread(name)) this.#add(path.join(folder, name), since);
  }

  #onEvent(event: string, folder: string, name: string | null): void {
    // A folder that is deleted says so itself, which is all that is heard where its parent is not watched.
    if (event === "rename" && !fs.existsSync(folder)) this.#drop(folder);
    if (name === null || isUnread(name)) return;
    const location = path.join(folder, name);
    if (event === "rename") {
      // A folder of this name may be a new one, which the old watcher would not see.
      this.#drop(location);
      this.#add(location, 0);
    }
    this.#report(location);
  }

  #drop(folder: string): void {
    const watcher = this.#watchers.get(folder);
    if (!watcher) return;
    watcher.close();
    this.#watchers.delete(folder);
    this.#inside.get(path.dirname(folder))?.delete(folder);
    for (const inner of this.#inside.get(folder) ?? []) this.#drop(inner);
    this.#inside.delete(folder);
  }

  #report(location: string): void {
    if (this.covers(location)) this.#onChange(location);
  }
}
