import { realPathOf } from "../compiler/disk.ts";
import type { Inputs } from "../compiler/inputs.ts";
import { nameWithin } from "../compiler/scan.ts";
import type { Site } from "../compiler/site.ts";
import { messageOf } from "../core/diagnostic.ts";
import { Watcher } from "./watch.ts";

/** Lets the writes of one save, or of one `git checkout`, land before a compile starts. */
const QUIET_MS = 100;
const MAX_VERSIONS = 32;

export interface Compiled {
  site: Site;
  inputs: Inputs;
}

export interface VersionOptions {
  data: string;
  /** Must not block, since requests are answered meanwhile. */
  compile(): Promise<Compiled>;
  /** Throws if the site may not be served. */
  admit(site: Site): Promise<void>;
  onChange(): Promise<void>;
  log(line: string): void;
}

/**
 * The versions of the app as it is now and as it was before its last change, kept up to date with the files.
 * A change in the home drops none of them, or a page whose agent writes a module would lose its own version.
 */
export class Versions {
  /** Newest first. */
  sites!: [Site, ...Site[]];
  readonly #options: VersionOptions;
  readonly #watcher = new Watcher((location) => this.#noteChange(location));
  /** Those of `sites` that differ only in the home. */
  #current: Site[] = [];
  #hasAppChanged = false;
  #timer: NodeJS.Timeout | undefined;
  #queue: Promise<void> = Promise.resolve();
  #isQueued = false;

  constructor(options: VersionOptions) {
    this.#options = options;
  }

  async compile(): Promise<void> {
    const began = Date.now();
    const hasAppChanged = this.#hasAppChanged;
    this.#hasAppChanged = false;
    try {
      const { site, inputs } = await this.#options.compile();
      await this.#options.admit(site);
      this.#add(site, hasAppChanged);
      this.#watcher.watch(inputs, began);
    } catch (error) {
      this.#hasAppChanged ||= hasAppChanged;
      throw error;
    }
    await this.#options.onChange();
  }

  /** Resolves when a compile that starts after this call has ended. */
  recompile(): Promise<void> {
    clearTimeout(this.#timer);
    if (!this.#isQueued) this.#queue = this.#queue.then(() => this.#compileOrLog());
    this.#isQueued = true;
    return this.#queue;
  }

  #add(site: Site, hasAppChanged: boolean): void {
    const earlier: Site[] = this.sites ?? [];
    const isOther = ({ version }: Site): boolean => version !== site.version;
    const isNewApp = hasAppChanged && earlier[0]?.version !== site.version;
    if (earlier[0]) shareTexts(site, earlier[0]);
    this.sites = [site, ...(isNewApp ? this.#current : earlier).filter(isOther).slice(0, MAX_VERSIONS - 1)];
    this.#current = [site, ...(isNewApp ? [] : this.#current).filter((each) => this.sites.includes(each))];
  }

  #noteChange(location: string): void {
    this.#hasAppChanged ||= nameWithin(realPathOf(this.#options.data) ?? this.#options.data, location) === undefined;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.recompile(), QUIET_MS);
  }

  async #compileOrLog(): Promise<void> {
    this.#isQueued = false;
    try {
      await this.compile();
      this.#options.log("Picked up the changes.");
    } catch (error) {
      this.#options.log(`${messageOf(error)} The last good version is still being served.`);
    }
  }
}

/** Most files are the same from one version to the next, and are then in memory once. */
function shareTexts(site: Site, earlier: Site): void {
  for (const [name, content] of site.files) {
    const twin = earlier.files.get(name.replace(site.version, earlier.version));
    if (twin === content) site.files.set(name, twin);
  }
}
