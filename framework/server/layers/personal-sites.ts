import path from "node:path";
import { LRUCache } from "lru-cache";
import { LOCAL_HOME, type PersonalLayer } from "../../compiler/data-folder.ts";
import { noticesAbout, withoutLeftOut } from "../../compiler/overlay/left-out.ts";
import type { OverlayRequest } from "../../compiler/overlay/overlay.ts";
import type { Site } from "../../compiler/site.ts";
import { remember } from "../../core/collections.ts";
import { modulePathOf } from "../../core/paths.ts";
import type { LayerListener } from "../files/changes.ts";
import type { Sites } from "../host.ts";
import type { Person } from "../person.ts";
import { LayerWatch } from "./layer-watch.ts";
import { weightOf } from "./personal-site.ts";

/** Past this, the sites that were used longest ago are forgotten. They are made again, the same, when asked for. */
const MAX_BYTES = 192 * 2 ** 20;
/** For the earlier versions of one site. A page whose agent writes modules must not lose its own at once. */
const MAX_EARLIER = { versions: 32, bytes: 32 * 2 ** 20 };
const QUIET_MS = 100;

export interface PersonalOptions {
  data: string;
  shared(): Sites;
  /** What cannot be compiled is left out, and the page says so. If nothing can, it gives the shared site. */
  compile(request: OverlayRequest): Promise<Site>;
  /** The modules in this layer's folder have changed. */
  onChange(folder: string): void;
}

/** The versions of the app with one list of personal layers on top. All who have that list share it. */
interface Entry {
  layers: PersonalLayer[];
  /** Newest first, each with the shared version that it was made for. */
  versions: { site: Site; over: string; bytes: number }[];
  /** The moment at which the newest one's compile began. */
  asOf: number;
  compiling?: Promise<void>;
}

interface LayerState {
  watch: LayerWatch;
  followers: Set<LayerListener>;
  changedAt: number;
  timer?: NodeJS.Timeout;
}

/** The cache takes nothing that is empty, or larger than itself. */
function sizeOf({ versions }: Entry): number {
  const total = versions.reduce((sum, { bytes }) => sum + bytes, 1);
  return Math.min(total, MAX_BYTES);
}

/** Each person's own app. A write only notes its change, and the next read waits for the compile. */
export class PersonalSites {
  readonly #options: PersonalOptions;
  readonly #entries = new LRUCache<string, Entry>({ maxSize: MAX_BYTES, sizeCalculation: sizeOf });
  readonly #layers = new Map<string, LayerState>();
  /** Counts changes. */
  #moment = 0;
  #sharedChangedAt = 0;

  constructor(options: PersonalOptions) {
    this.#options = options;
  }

  /** A page that is on a `version` which is at hand waits for nothing. */
  sitesOf(person: Pick<Person, "layers">, version?: string): Sites | Promise<Sites> {
    const layers = person.layers.filter(({ folder }) => this.#layer(folder).watch.hasHadModules);
    if (layers.length === 0) return this.#options.shared();

    const entry = this.#use(layers);
    const list = (): Sites => {
      const sites = [...entry.versions.map(({ site }) => site), ...this.#options.shared()] as Sites;
      const isKnown = version === undefined || sites.some((site) => site.version === version);
      return isKnown ? sites : [...sites, ...this.#withFewer(layers, version)];
    };
    const needed = Math.max(this.#sharedChangedAt, ...layers.map(({ folder }) => this.#layer(folder).changedAt));
    if (entry.asOf >= needed || list().some((site) => site.version === version)) return list();
    return this.#bringUpTo(needed, entry).then(list);
  }

  /** The person's modules that have a fault, as `acme/notes`. */
  async brokenModules(person: Person): Promise<string[]> {
    const [{ personal }] = await this.sitesOf(person);
    const errors = personal?.problems.filter(({ severity, file }) => severity === "error" && file.startsWith("/mod/"));
    return [...new Set(errors?.map(({ file }) => modulePathOf(file).slice("/mod/".length)))];
  }

  noteChange(folder: string): void {
    const layer = this.#layer(folder);
    layer.watch.lookForModules();
    layer.changedAt = ++this.#moment;
    clearTimeout(layer.timer);
    layer.timer = setTimeout(() => this.#settle(folder), QUIET_MS).unref();
  }

  /** `listener` hears what the disk reports of a layer's modules, until the layer is forgotten. */
  follow(folder: string, listener: LayerListener): void {
    this.#layer(folder).followers.add(listener);
  }

  /** For a folder that has lost or changed its owner. The next one gets nothing that was made for the last. */
  forget(folder: string): void {
    const layer = this.#layers.get(folder);
    layer?.watch.close();
    clearTimeout(layer?.timer);
    this.#layers.delete(folder);
    for (const [key, { layers }] of [...this.#entries])
      if (layers.some((each) => each.folder === folder)) this.#entries.delete(key);
  }

  close(): void {
    this.#entries.clear();
    for (const folder of this.#layers.keys()) this.forget(folder);
  }

  noteSharedChange(): void {
    this.#sharedChangedAt = ++this.#moment;
    const served = this.#options.shared().map(({ version }) => version);
    for (const entry of this.#entries.values())
      entry.versions = entry.versions.filter(({ over }) => served.includes(over));
  }

  /** A page may have been opened before a layer had its first module, or before its owner joined a group. */
  #withFewer(layers: PersonalLayer[], version: string): Site[] {
    const own = new Set(layers.map((layer) => JSON.stringify(layer)));
    return [...this.#entries.values()].flatMap((entry) => {
      const found = entry.versions.find(({ site }) => site.version === version);
      return found && entry.layers.every((layer) => own.has(JSON.stringify(layer))) ? found.site : [];
    });
  }

  /** Whoever has changed a layer will soon want to see it. */
  #settle(folder: string): void {
    const entry = this.#entries.find(({ layers }) => layers.at(-1)?.folder === folder);
    // The next read tries again, and is told of a failure.
    if (entry) this.#bringUpTo(this.#layer(folder).changedAt, entry).catch(() => {});
    this.#options.onChange(folder);
  }

  #layer(folder: string): LayerState {
    return remember(this.#layers, folder, () => {
      const followers = new Set<LayerListener>();
      const watch = new LayerWatch(path.join(this.#options.data, folder), (names) => {
        this.noteChange(folder);
        for (const listener of followers) listener(folder, [names]);
      });
      return { watch, followers, changedAt: 0 };
    });
  }

  #use(layers: PersonalLayer[]): Entry {
    const key = JSON.stringify(layers);
    const known = this.#entries.get(key);
    if (known) return known;
    const entry: Entry = { layers, versions: [], asOf: -1 };
    this.#entries.set(key, entry);
    return entry;
  }

  async #bringUpTo(moment: number, entry: Entry): Promise<void> {
    while (entry.asOf < moment) {
      entry.compiling ??= this.#compile(entry).finally(() => {
        entry.compiling = undefined;
      });
      await entry.compiling;
    }
  }

  async #compile(entry: Entry): Promise<void> {
    const asOf = this.#moment;
    const request = await this.#withoutFailedGroups(entry.layers);
    const [shared] = this.#options.shared();
    const compiled = await this.#options.compile(request);
    // Where not even an empty overlay can be made, as while the app's config is broken, the last good one stays.
    const lastGood = entry.versions.find(({ over }) => over === shared.version)?.site;
    const site = compiled.personal ? compiled : (lastGood ?? compiled);
    let room = MAX_EARLIER.bytes;
    const earlier = entry.versions
      .filter((each) => each.site.version !== site.version)
      .slice(0, MAX_EARLIER.versions)
      .filter(({ bytes }) => {
        room -= bytes;
        return room >= 0;
      });
    entry.versions = [{ site, over: shared.version, bytes: weightOf(site, shared) }, ...earlier];
    entry.asOf = asOf;
    // To be weighed anew, unless it has been forgotten meanwhile.
    const key = JSON.stringify(entry.layers);
    if (this.#entries.peek(key) === entry) this.#entries.set(key, entry);
  }

  /** A group's layer is tried by itself, once for all members. Or each would spend a process on a slow one, at every save. */
  async #withoutFailedGroups(layers: PersonalLayer[]): Promise<OverlayRequest> {
    const groups = layers.length > 1 ? layers.filter(({ name }) => name !== LOCAL_HOME.name) : [];
    const alone = await Promise.all(groups.map((layer) => this.sitesOf({ layers: [layer] })));
    const problems = alone.flatMap(([{ personal }]) => personal?.problems ?? []);
    const notices = noticesAbout(groups, problems).filter(({ severity }) => severity === "error");
    return { layers: withoutLeftOut(layers, notices), notices };
  }
}
