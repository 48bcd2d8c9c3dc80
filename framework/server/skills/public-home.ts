import type { PersonalLayer } from "../../compiler/data-folder.ts";
import { messageOf } from "../../core/diagnostic.ts";
import { compareText } from "../../core/order.ts";
import { type Entry, entriesOf, type Heads } from "./entries.ts";
import { publicId } from "./ids.ts";
import { isInPart, type PublicSkill, scanPublicSkills } from "./public-scan.ts";

interface Owner {
  name: string;
  /** Tells them from an earlier user of that name. */
  id: string;
  home: PersonalLayer;
}

/** One person's public skills. They make a catalog of their own, which judges their gates and is part of no other. */
export class PublicHome {
  readonly owner: Owner;
  /** It is the same list until one of them changes. */
  entries: Entry[] = [];
  #skills: PublicSkill[] = [];
  #heads: Heads | undefined;

  constructor(owner: Owner) {
    this.owner = owner;
  }

  read(location: string, parts: string[][]): void {
    const before = this.#skills;
    for (const part of parts) {
      this.#skills = [
        ...this.#skills.filter(({ found }) => !isInPart(found.path, part)),
        ...this.#scan(location, part),
      ];
    }
    const all = this.#skills.sort((a, b) => compareText(a.found.path, b.found.path));
    if (all.length === before.length && all.every((each, index) => each === before[index])) return;

    const index = { skills: all.map(({ skill }) => skill), commands: [], unreadable: [], diagnostics: [] };
    const skills = { index, found: new Map(all.map(({ found }) => [found.path, found])) };
    const { entries, heads } = entriesOf(skills, { visibilityOf: () => "public", earlier: this.#heads });
    const owner = this.owner.name;
    this.entries = entries.map((entry) => ({ ...entry, id: publicId(owner, entry.id), owner }));
    this.#heads = heads;
  }

  #scan(location: string, part: string[]): PublicSkill[] {
    try {
      return scanPublicSkills(location, part, this.owner.home.switchedOff);
    } catch (error) {
      console.error(`[seamwork] The public skills of ${this.owner.name} are left out: ${messageOf(error)}`);
      return [];
    }
  }
}
