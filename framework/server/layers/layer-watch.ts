import fs from "node:fs";
import path from "node:path";
import { Watcher } from "../watch.ts";

/** The system has only so many watches, and the app's own must not go short. */
const MAX_WATCHED_FOLDERS = 10_000;

/** Follows one personal layer's modules, for edits that do not come through the server. */
export class LayerWatch {
  /** It stays true, so that a page outlasts the deletion of its modules. */
  hasHadModules: boolean;
  readonly #folder: string;
  #identity: string | undefined;

  /** `onChange` is told whether the folder is another one now, as when a new user gets a removed one's name. */
  constructor(folder: string, onChange: (isReplaced: boolean) => void) {
    const modules = path.join(folder, "mod");
    this.#folder = folder;
    this.#identity = this.#identify();
    const watcher = new Watcher(() => onChange(this.look()), MAX_WATCHED_FOLDERS);
    // Later than any file, since none has been read yet.
    watcher.watch({ trees: [modules], awaited: [modules], folders: [] }, Number.POSITIVE_INFINITY);
    this.hasHadModules = fs.existsSync(modules);
  }

  /** Looks at the folder again, and says whether it has been replaced. */
  look(): boolean {
    const before = this.#identity;
    this.#identity = this.#identify();
    this.hasHadModules ||= fs.existsSync(path.join(this.#folder, "mod"));
    return before !== undefined && before !== this.#identity;
  }

  #identify(): string | undefined {
    const stats = fs.statSync(this.#folder, { throwIfNoEntry: false });
    return stats && `${stats.ino} ${stats.birthtimeMs}`;
  }
}
