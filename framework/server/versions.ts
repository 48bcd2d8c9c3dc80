import type { Inputs } from "../compiler/inputs.ts";
import type { Bundle } from "../compiler/overlay/bundle.ts";
import type { Site } from "../compiler/site.ts";
import { messageOf } from "../core/diagnostic.ts";
import type { Sites } from "./host.ts";
import { Watcher } from "./watch.ts";

/** Lets the writes of one save, or of one `git checkout`, land before a compile starts. */
const QUIET_MS = 100;

export interface Compiled {
  site: Site;
  inputs: Inputs;
  bundle?: Bundle;
}

export interface VersionOptions {
  /** Must not block, since requests are answered meanwhile. */
  compile(): Promise<Compiled>;
  /** Throws if the site may not be served. */
  admit(site: Site): Promise<void>;
  onChange(compiled: Compiled): void;
  log(line: string): void;
}

/** The shared app as it is now and as it was before its last change, kept up to date with the files. */
export class Versions {
  sites!: Sites;
  readonly #options: VersionOptions;
  readonly #watcher = new Watcher(() => this.#noteChange());
  #timer: NodeJS.Timeout | undefined;
  #queue: Promise<void> = Promise.resolve();
  #isQueued = false;

  constructor(options: VersionOptions) {
    this.#options = options;
  }

  async compile(): Promise<void> {
    const began = Date.now();
    const compiled = await this.#options.compile();
    const { site, inputs } = compiled;
    await this.#options.admit(site);
    const earlier: Site[] = this.sites ?? [];
    if (earlier[0]) shareTexts(site, earlier[0]);
    this.sites = [site, ...earlier.filter(({ version }) => version !== site.version).slice(0, 1)];
    this.#options.onChange(compiled);
    this.#watcher.watch(inputs, began);
  }

  #noteChange(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (!this.#isQueued) this.#queue = this.#queue.then(() => this.#compileOrLog());
      this.#isQueued = true;
    }, QUIET_MS);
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
export function shareTexts(site: Site, earlier: Site): void {
  for (const [name, content] of site.files) {
    const twin = earlier.files.get(name.replace(site.version, earlier.version));
    if (twin === content) site.files.set(name, twin);
  }
}
