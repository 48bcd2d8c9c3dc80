// Everyone's public skills. Each home is read once, and after that only the folders that change.
import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import PQueue from "p-queue";
import { compareText } from "../../core/order.ts";
import { currentDirectory } from "../access.ts";
import type { Directory } from "../accounts/directory.ts";
import { type LayerListener, watchLayers } from "../files/changes.ts";
import type { Host } from "../host.ts";
import { homeLayerOf, type Person } from "../person.ts";
import { type Entry, locationOf } from "./entries.ts";
import { PublicHome } from "./public-home.ts";
import { partOf } from "./public-scan.ts";

const WHOLE = ["mod"];
/** With more changed parts than this, the whole home is the quicker read. */
const MAX_PARTS = 20;

const byHost = new WeakMap<Host, PublicSkills>();

export function publicSkillsOf(host: Host): PublicSkills {
  const skills = byHost.get(host) ?? new PublicSkills(host);
  byHost.set(host, skills);
  return skills;
}

class PublicSkills {
  readonly #host: Host;
  readonly #queue = new PQueue({ concurrency: 1 });
  /** By folder, as is `#changed`. */
  #homes = new Map<string, PublicHome>();
  readonly #changed = new Map<string, string[][]>();
  /** Without accounts there is none, and nobody shares. */
  #directory: Directory | undefined;
  #byId = new Map<string, Entry>();
  #version = 0;

  constructor(host: Host) {
    this.#host = host;
    watchLayers(host, this.#noteChange);
  }

  readonly #noteChange: LayerListener = (folder, changed) => {
    const parts = changed.map(partOf).filter((part) => part !== undefined);
    if (parts.length === 0 || !this.#homes.has(folder)) return;
    const all = new Map([...(this.#changed.get(folder) ?? []), ...parts].map((part) => [part.join("/"), part]));
    this.#changed.set(folder, all.size > MAX_PARTS ? [WHOLE] : [...all.values()]);
  };

  /** Other people's, by id. Those who get the same `version` get the same entries. */
  async visibleTo(person: Person): Promise<{ version: string; entries(): Entry[] }> {
    await this.#catchUp();
    const byId = this.#byId;
    const isSharing = this.#homes.get(homeLayerOf(person).folder)?.entries.length;
    return {
      version: `${this.#version} ${isSharing ? person.name : ""}`,
      entries: () => [...byId.values()].filter(({ owner }) => owner !== person.name),
    };
  }

  async find(id: string): Promise<Entry | undefined> {
    if (!id.includes("~")) return undefined;
    await this.#catchUp();
    return this.#byId.get(id);
  }

  async #catchUp(): Promise<void> {
    const isCurrent = currentDirectory(this.#host) === this.#directory && this.#changed.size === 0;
    if (isCurrent && this.#queue.pending === 0) return;
    await this.#queue.add(async () => {
      const before = this.#entriesOfHomes();
      this.#takeUpOwners(currentDirectory(this.#host));
      for (const folder of [...this.#changed.keys()]) {
        this.#readAgain(folder);
        await setImmediate();
      }
      const after = this.#entriesOfHomes();
      if (after.length === before.length && after.every((entries, index) => entries === before[index])) return;
      const sorted = after.flat().sort((a, b) => compareText(a.id, b.id));
      this.#byId = new Map(sorted.map((entry) => [entry.id, entry]));
      this.#version++;
    });
  }

  #entriesOfHomes(): Entry[][] {
    return [...this.#homes.values()].map(({ entries }) => entries).filter(({ length }) => length > 0);
  }

  #takeUpOwners(directory: Directory | undefined): void {
    if (directory === this.#directory) return;
    const earlier = this.#homes;
    this.#directory = directory;
    this.#homes = new Map();
    for (const { user, person } of directory?.callers.values() ?? []) {
      const owner = { name: user.name, id: user.id, home: homeLayerOf(person) };
      const { folder } = owner.home;
      const known = earlier.get(folder);
      const isSame = known !== undefined && isDeepStrictEqual(known.owner, owner);
      this.#homes.set(folder, isSame ? known : new PublicHome(owner));
      if (!isSame) this.#changed.set(folder, [WHOLE]);
    }
  }

  #readAgain(folder: string): void {
    const home = this.#homes.get(folder);
    const parts = this.#changed.get(folder) ?? [];
    this.#changed.delete(folder);
    if (!home) return;
    // Before the read, so that no edit falls between the two.
    this.#host.personal.follow(folder, this.#noteChange);
    home.read(locationOf(this.#host, folder), parts);
  }
}
