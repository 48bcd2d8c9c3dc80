import path from "node:path";
import PQueue from "p-queue";
import { statOf } from "../../compiler/disk.ts";
import { remember } from "../../core/collections.ts";
import { watchLayers } from "../files/changes.ts";
import { Refusal } from "../refusal.ts";
import type { Kept, Workspace } from "../workspace.ts";
import { type Entry, MODULE_PATH } from "./entries.ts";
import { firstFree, slugOf } from "./ids.ts";
import { catalogEntriesOf, homeLocationOf } from "./listing.ts";

/** How long an edit that was made outside the app may go unseen. */
const MAX_AGE_MS = 2000;

interface Claim {
  name: string;
  id: string;
}

interface Taken {
  /** The ids that hold each name. */
  names: Map<string, string[]>;
  /** In lower case, as some systems see a folder's name. */
  ids: Set<string>;
  readAt: number;
}

export function skillFolderOf(id: string): string {
  return `${MODULE_PATH}/ext/skills/${id}`;
}

export function namesOf(workspace: Workspace): Promise<Names> {
  return workspace.keep("skill names", () => new Names(workspace));
}

/** Hands out one person's names and ids. It remembers its own, so that a run of creates waits for no compile. */
class Names implements Kept {
  readonly close: () => void;
  readonly #workspace: Workspace;
  readonly #queue = new PQueue({ concurrency: 1 });
  /** Those that are still being written. */
  readonly #pending = new Set<Claim>();
  #taken: Taken | undefined;
  #isOutdated = false;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.close = watchLayers(workspace.host, (folder, changed) => {
      if (!workspace.person.layers.some((layer) => layer.folder === folder)) return;
      const folders = [...this.#pending].map(({ id }) => `${skillFolderOf(id)}/`);
      const isOwnWrite = (names: string[]): boolean => folders.some((each) => `/${names.join("/")}`.startsWith(each));
      this.#isOutdated ||= !changed.every(isOwnWrite);
    });
  }

  /** Holds `name` while `write` runs, with a new id, or for a skill that is `renamed`. */
  async claim<T>(name: string, renamed: Entry | undefined, write: (id: string) => Promise<T>): Promise<T> {
    const claim = await this.#queue.add(async () => this.#take(await this.#read(), name, renamed));
    try {
      const result = await write(claim.id);
      this.#isOutdated ||= renamed !== undefined;
      return result;
    } catch (error) {
      this.#isOutdated = true;
      throw error;
    } finally {
      this.#pending.delete(claim);
    }
  }

  #take(taken: Taken, name: string, renamed: Entry | undefined): Claim {
    const holder = taken.names.get(keyOf(name))?.find((id) => id !== renamed?.id);
    if (holder) throw new Refusal(409, `The name "${name}" is taken by the skill "${holder}".`, "name");
    const home = homeLocationOf(this.#workspace);
    const isTaken = (id: string): boolean => taken.ids.has(id) || !!statOf(path.join(home, skillFolderOf(id)));
    const claim = { name, id: renamed?.id ?? firstFree(slugOf(name, "skill").toLowerCase(), isTaken) };
    note(taken, claim);
    this.#pending.add(claim);
    return claim;
  }

  async #read(): Promise<Taken> {
    if (this.#taken && !this.#isOutdated && performance.now() - this.#taken.readAt < MAX_AGE_MS) return this.#taken;
    this.#isOutdated = false;
    this.#taken = undefined;
    // Before the wait, since one that ends meanwhile may not be in the catalog yet.
    const claims = [...this.#pending];
    const entries = [...(await catalogEntriesOf(this.#workspace)).values()];
    const taken: Taken = { names: new Map(), ids: new Set(), readAt: performance.now() };
    for (const claim of claims) note(taken, claim);
    for (const { id, head, visibility } of entries) {
      note(taken, { id, name: head.name });
      // The app's skills go by their ids too. An own skill's id may be only a name that it once had.
      if (visibility !== "own") note(taken, { id, name: id });
    }
    this.#taken = taken;
    return taken;
  }
}

function note({ names, ids }: Taken, { name, id }: Claim): void {
  remember(names, keyOf(name), () => []).push(id);
  ids.add(id.toLowerCase());
}

/** Names that look the same in a list are one. */
function keyOf(name: string): string {
  return name.trim().normalize();
}
