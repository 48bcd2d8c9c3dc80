import fs from "node:fs";
import path from "node:path";
import { Watcher } from "../watch.ts";

/** The system has only so many watches, and the app's own must not go short. */
const MAX_WATCHED_FOLDERS = 10_000;

/** Follows one personal layer's modules, for edits that do not come through the server. */
export class LayerWatch {
  /** It stays true, so that a page outlasts the deletion of its modules. */
  hasHadModules = false;
  readonly #modules: string;
  readonly #watcher: Watcher;

  /** `onEdit` gets the names of the changed path, from `mod` down. */
  constructor(folder: string, onEdit: (names: string[]) => void) {
    const modules = path.join(folder, "mod");
    const onChange = (location: string): void => onEdit(path.relative(folder, location).split(path.sep));
    this.#modules = modules;
    this.#watcher = new Watcher(onChange, MAX_WATCHED_FOLDERS);
    // Later than any file, since none has been read yet.
    this.#watcher.watch({ trees: [modules], awaited: [modules], folders: [] }, Number.POSITIVE_INFINITY);
    this.lookForModules();
  }

  lookForModules(): void {
    this.hasHadModules ||= fs.existsSync(this.#modules);
  }

  close(): void {
    this.#watcher.close();
  }
}
