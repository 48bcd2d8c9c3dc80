import { reach, remember } from "../core/collections.ts";
import { ADMIN_PAGE, FILES_SCRIPT, INITIALIZE, SKILLS_SCRIPT } from "../core/paths.ts";
import type { PackKey } from "../core/wire.ts";
import type { Component } from "./component.ts";
import type { Includes } from "./includes.ts";
import type { Model } from "./model.ts";
import type { Page } from "./page.ts";

/**
 * How many characters of nested seams a pack may repeat from other packs. The rest is looked up
 * when it is needed. Without a bound, the output would grow with the square of the tree.
 */
const REPEAT_BUDGET = 128 * 1024;

const PARTS = ["seams", "hooks", "components", "styles", "scripts"] as const;

/** What a pack holds, by name. */
export type Contents = Record<(typeof PARTS)[number], Set<string>>;

function contentsOf(parts: Partial<Record<keyof Contents, Iterable<string>>>): Contents {
  return Object.fromEntries(PARTS.map((part) => [part, new Set(parts[part])])) as Contents;
}

/** Decides what goes into each page and pack of a model. */
export class Plan {
  readonly pages = new Map<Page, Contents>();
  /** How to list each pack's contents. Most are never asked for in development. */
  readonly packs = new Map<PackKey, () => Contents>();
  /** The packs that nothing else includes: views, and seams that are only named at run time. */
  readonly entrances = new Set<PackKey>();
  readonly #model: Model;
  /** What every page carries, which no pack needs to repeat. */
  readonly #carried = contentsOf({});
  readonly #includerCounts = new Map<PackKey, number>();
  readonly #weights = new Map<string, number>();

  constructor(model: Model) {
    this.#model = model;
    const admin = model.pages.length > 1 ? model.pages.find(({ path }) => path === ADMIN_PAGE) : undefined;
    for (const page of model.pages) if (page !== admin) this.pages.set(page, this.#forPage(page));
    const [first, ...others] = this.pages.values();
    for (const part of PARTS) {
      const common = [...(first?.[part] ?? [])].filter((name) => others.every((other) => other[part].has(name)));
      this.#carried[part] = new Set(common);
    }
    // It takes what the app's pages share, since having a say in that would make the app's packs larger.
    if (admin) this.pages.set(admin, this.#withCarried(this.#forPage(admin)));
    this.#countIncluders();
    // Where every page asks for a smaller tree, nothing would ever fetch this one's packs.
    if (first) this.#listPacks();
  }

  #withCarried(contents: Contents): Contents {
    return contentsOf(Object.fromEntries(PARTS.map((part) => [part, [...this.#carried[part], ...contents[part]]])));
  }

  #countIncluders(): void {
    const { pages, components, seams } = this.#model;
    const keys: PackKey[] = [...seams.keys()]
      .flatMap((id) => this.#ungated(id))
      .map((path): PackKey => `component:${path}`);
    for (const includer of [...pages, ...components.values()]) {
      for (const id of includer.seams) keys.push(`seam:${id}`);
      for (const path of includer.components) keys.push(`component:${path}`);
    }
    for (const key of keys) this.#includerCounts.set(key, (this.#includerCounts.get(key) ?? 0) + 1);
  }

  #listPacks(): void {
    const { components, seams, tree } = this.#model;
    const addMount = (key: PackKey, start: Includes): void => {
      const isEntrance = !this.#includerCounts.has(key);
      if (isEntrance) this.entrances.add(key);
      this.packs.set(key, () => this.#forMount(start, isEntrance));
    };
    for (const path of components.keys()) {
      if (!this.#carried.components.has(path)) addMount(`component:${path}`, { seams: [], components: [path] });
    }
    for (const id of seams.keys()) {
      if (!this.#carried.seams.has(id)) addMount(`seam:${id}`, { seams: [id], components: [] });
    }
    for (const point of tree.hooks.keys()) {
      if (!this.#carried.hooks.has(point)) this.packs.set(`hook:${point}`, () => this.#forHooks([point]));
    }
    this.packs.set("skills", () => contentsOf({ scripts: [SKILLS_SCRIPT] }));
    this.packs.set("home", () => contentsOf({ scripts: [FILES_SCRIPT] }));
  }

  #forHooks(points: string[]): Contents {
    const { hooks } = this.#model.tree;
    const hooked = points.filter((point) => hooks.has(point));
    return contentsOf({
      hooks: hooked,
      scripts: hooked.flatMap((point) => hooks.get(point) ?? []).map(({ path }) => path),
    });
  }

  #forPage(page: Page): Contents {
    return this.#gather(this.#forHooks([`${INITIALIZE}/start`, `${INITIALIZE}/end`]), page, () => true);
  }

  #forMount(start: Includes, isEntrance: boolean): Contents {
    let budget = REPEAT_BUDGET;
    return this.#gather(contentsOf({}), start, (id) => {
      if (isEntrance && this.#includerCounts.get(`seam:${id}`) === 1) return true;
      const weight = this.#weightOf(id);
      if (weight > budget) return false;
      budget -= weight;
      return true;
    });
  }

  /** Adds all that `start` includes. A seam comes with all of its ungated contributions, or not at all. */
  #gather(contents: Contents, start: Includes, takesNested: (id: string) => boolean): Contents {
    const add = (part: keyof Contents, names: Iterable<string>): void => {
      for (const name of names) if (!this.#carried[part].has(name)) contents[part].add(name);
    };
    const addSeam = (id: string): void => {
      add("seams", [id]);
      add("components", this.#ungated(id));
    };

    start.seams.forEach(addSeam);
    add("components", start.components);
    // The set grows while it is read, nearest first.
    for (const path of contents.components) {
      const component = this.#component(path);
      add("components", component.components);
      add("styles", component.styles.keys());
      add("scripts", component.scripts);
      for (const id of component.seams) {
        if (!contents.seams.has(id) && !this.#carried.seams.has(id) && takesNested(id)) addSeam(id);
      }
    }
    return contents;
  }

  #weightOf(id: string): number {
    return remember(this.#weights, id, () => {
      const paths = reach(this.#ungated(id), (path) => this.#component(path).components);
      const components = [...paths].map((path) => this.#component(path));
      const styles = [...new Set(components.flatMap((component) => [...component.styles.keys()]))];
      const texts = [
        ...components.flatMap(({ path, html }) => [path, html]),
        ...styles.filter((key) => !this.#carried.styles.has(key)).map((key) => this.#model.styles.get(key)?.css),
      ];
      return texts.reduce((sum, text) => sum + (text?.length ?? 0), 0);
    });
  }

  /** One with a `data-when` may never show, and has a pack of its own. */
  #ungated(id: string): string[] {
    const { seams, gates } = this.#model;
    return (seams.get(id) ?? []).filter((path) => !gates.has(path));
  }

  #component(path: string): Component {
    return this.#model.components.get(path) as Component;
  }
}
