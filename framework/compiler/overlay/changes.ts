// Which of a version's files personal layers change.
import { remember } from "../../core/collections.ts";
import { type PackKey, packFile } from "../../core/wire.ts";
import type { Model } from "../model.ts";
import type { Contents } from "../plan.ts";
import { addVersionFiles, type Linked, type VersionFiles } from "../publish.ts";
import { ROOT_STAND_IN } from "../stand-ins.ts";

/** What goes into a pack for each name that it holds. An extended model has the same objects wherever nothing changed. */
const SOURCES: Record<keyof Contents, ((model: Model, name: string) => unknown)[]> = {
  seams: [
    ({ seams }, id) => seams.get(id),
    ({ seams, gates }, id) => JSON.stringify(seams.get(id)?.map((path) => gates.get(path))),
  ],
  hooks: [({ tree }, point) => tree.hooks.get(point)],
  components: [({ components }, path) => components.get(path)],
  styles: [({ styles }, key) => styles.get(key)],
  scripts: [({ scripts }, path) => scripts.modules.get(path), ({ scripts }, path) => scripts.problems.get(path)],
};

export class Changes {
  readonly #shared: Linked;
  readonly #files: VersionFiles;
  readonly #texts = new Map<string, string | undefined>();
  readonly #contents: Map<PackKey, Contents>;

  constructor(shared: Linked) {
    this.#shared = shared;
    this.#files = filesOf(shared);
    this.#contents = new Map([...shared.plan.packs].map(([key, list]) => [key, list()]));
  }

  /** The files of `linked` whose text is not the shared one, or names its own version. */
  find(linked: Linked): [name: string, text: string][] {
    const files = filesOf(linked);
    // Most files are packs and skills, and to write them all out would take half of the time.
    for (const key of this.#plainlyUnchanged(linked)) files.delete(`${linked.model.level}/${packFile(key)}`);
    return [...files]
      .map(([name, read]): [string, string] => [name, read()])
      .filter(
        ([name, text]) =>
          text.includes(ROOT_STAND_IN) || text !== remember(this.#texts, name, () => this.#files.get(name)?.()),
      );
  }

  *#plainlyUnchanged({ model, plan }: Linked): Generator<PackKey> {
    const shared = this.#shared.model;
    for (const [path, content] of model.skills.contents)
      if (shared.skills.contents.get(path) === content) yield `skill:${path}`;

    const isSame = (part: keyof Contents, names: Set<string>, sharedNames: Set<string>): boolean => {
      const others = sharedNames.values();
      const isKept = (name: string): boolean => SOURCES[part].every((read) => read(model, name) === read(shared, name));
      return (
        names.size === sharedNames.size && [...names].every((name) => name === others.next().value && isKept(name))
      );
    };
    const parts = Object.keys(SOURCES) as (keyof Contents)[];
    for (const [key, list] of plan.packs) {
      const [after, before] = [list(), this.#contents.get(key)];
      // The pack of the skills also holds their index.
      if (!before || key === "skills" || namesVersion(model, after)) continue;
      if (parts.every((part) => isSame(part, after[part], before[part]))) yield key;
    }
  }
}

function namesVersion(model: Model, { components, styles }: Contents): boolean {
  return (
    [...components].some((path) => model.components.get(path)?.html.includes(ROOT_STAND_IN)) ||
    [...styles].some((key) => model.styles.get(key)?.css?.includes(ROOT_STAND_IN))
  );
}

export function filesOf(linked: Linked): VersionFiles {
  const files: VersionFiles = new Map();
  addVersionFiles(files, linked, [linked.model]);
  return files;
}
