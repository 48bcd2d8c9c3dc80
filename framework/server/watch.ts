import fs from "node:fs";
import path from "node:path";
import { DATA_MARKER } from "../compiler/data-folder.ts";
import { type Inputs, isInput, isUnread } from "../compiler/inputs.ts";
import { BUILD_RECORD } from "../compiler/output.ts";

/** File times come from a coarser clock than `Date.now`. */
const CLOCK_MARGIN_MS = 20;

/**
 * Reports each file or folder of an app that changes, comes or goes. It watches folders only. A watcher
 * that also tracks every file took a third of the dev server's start, and drops a save that follows another.
 */
export class Watcher {
  readonly #watchers = new Map<string, fs.FSWatcher>();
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
      this.#warn(folder, error);
    }
  }

  #warn(location: string, error: unknown): void {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR" || this.#hasWarned) return;
    this.#hasWarned = true;
    console.error(
      `[seamwork] Changes in ${location}, and perhaps elsewhere, will be missed: it cannot be watched (${code}).`,
    );
  }

  #add(location: string, since: number): void {
    if (this.#watchers.has(location)) return;
    try {
      const stats = fs.lstatSync(location);
      if (stats.ctimeMs >= since) this.#report(location);
      if (!stats.isDirectory() || [BUILD_RECORD, DATA_MARKER].some((name) => fs.existsSync(path.join(location, name))))
        return;

      if (this.#watchers.size >= this.#maxFolders) throw Object.assign(new Error(), { code: "too many folders" });

      // Before the listing, so that nothing falls between the two.
      const watcher = fs.watch(location, { persistent: false }, (event, name) => this.#onEvent(event, location, name));
      this.#watchers.set(
        location,
        watcher.on("error", () => this.#drop(location)),
      );
      for (const name of fs.readdirSync(location)) if (!isUnread(name)) this.#add(path.join(location, name), since);
    } catch (error) {
      this.#warn(location, error);
    }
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
    if (!this.#watchers.has(folder)) return;
    for (const [location, watcher] of this.#watchers) {
      if (location !== folder && !location.startsWith(folder + path.sep)) continue;
      watcher.close();
      this.#watchers.delete(location);
    }
  }

  #report(location: string): void {
    if (this.covers(location)) this.#onChange(location);
  }
}
