import { isDeepStrictEqual } from "node:util";
import type { Component } from "../compiler/component.ts";
import { WHOLE_TREE } from "../compiler/memo.ts";
import type { Model } from "../compiler/model.ts";
import { createPack, type Linker } from "../compiler/pack.ts";
import { indexOf } from "../compiler/page-output.ts";
import type { Script } from "../compiler/script.ts";
import { rootFolder } from "../compiler/site.ts";
import { withRoot } from "../compiler/stand-ins.ts";
import { readSheet } from "../compiler/styles.ts";
import { groupBy } from "../core/collections.ts";
import type { TreeUpdate } from "../core/inspection.ts";
import { isScript } from "../core/paths.ts";
import type { TreeFile } from "../core/tree.ts";
import { changedKeys } from "./changed-keys.ts";
import { DEV_VERSION } from "./dev-site.ts";
import { findReloads } from "./hot-reloads.ts";

/** The difference between two models of one level, as a page needs it. */
export class TreeDiff {
  /** Scripts that a page may run again: they need a new address, since a browser runs each address once. */
  readonly swapped: string[];
  readonly #before: Model;
  readonly #after: Model;
  readonly #edited: ReadonlySet<string>;
  /** Script files whose code has changed, or that have come or gone. */
  readonly #scripts: string[];

  /** `edited` holds the locations that have been written to. */
  constructor(before: Model, after: Model, edited: ReadonlySet<string>) {
    this.#before = before;
    this.#after = after;
    this.#edited = edited;
    // An inline script is named by its text, and a change to its line numbers is none.
    const codeOf = (script: Script): string => (script.path === script.owner ? script.name + script.text : "");
    this.#scripts = changedKeys(before.scripts.modules, after.scripts.modules, codeOf);
    this.swapped = this.#scripts.filter((path) => this.#isSwappable(path));
  }

  toUpdate(linker: Linker): TreeUpdate {
    const [before, after] = [this.#before, this.#after];
    const scripts = new Set([...this.#scripts, ...changedKeys(before.scripts.problems, after.scripts.problems)]);
    const components = this.#changedComponents(scripts);
    const present = components.flatMap((path) => after.components.get(path) ?? []);
    const points = this.#changedPoints(scripts);
    const needed = [
      ...scripts,
      ...present.flatMap((component) => component.scripts),
      ...points.flatMap((point) => after.tree.hooks.get(point)?.map(({ path }) => path) ?? []),
    ];
    const styles = [
      ...changedKeys(before.styles, after.styles),
      ...present.flatMap((component) => [...component.styles.keys()]),
    ];
    const contents = {
      seams: new Set(this.#changedSeams()),
      hooks: new Set(points),
      components: new Set(present.map(({ path }) => path)),
      styles: new Set(styles.filter((key) => after.styles.has(key))),
      scripts: new Set(needed.filter((path) => after.scripts.modules.has(path))),
    };

    const files = this.#changedFiles();
    const root = after.app.base + rootFolder(DEV_VERSION, after.level);
    return {
      level: after.level,
      index: indexOf(after),
      pack: JSON.parse(withRoot(JSON.stringify(createPack(after, contents, linker)), root)),
      removedComponents: components.filter((path) => !after.components.has(path)),
      sheets: files.filter(({ path }) => path.endsWith(".css")).map(({ path }) => [path, this.#sheetText(path)]),
      hasSkillChanges: !isDeepStrictEqual(before.skills, after.skills),
      kinds: changedKeys(before.listings, after.listings),
      reloads: findReloads(before, after, { files, components, points, scripts: this.#scripts, swapped: this.swapped }),
    };
  }

  /** A hook or an inline script, as long as nothing holds on to its exports. */
  #isSwappable(path: string): boolean {
    const model = this.#after.scripts.modules.has(path) ? this.#after : this.#before;
    if (model.scripts.modules.get(path)?.owner !== path) return true;
    if (!/^\/mod\/[^/]+\/[^/]+\/ext\/js\//.test(path)) return false;
    const importers = [...this.#before.scripts.modules.values()].map((script) => script.imports);
    const users = [...this.#before.components.values(), ...this.#before.pages].map((user) => user.scripts);
    return ![...importers, ...users].some((paths) => paths.includes(path));
  }

  /** A change to a style's text alone is not among these, since that needs no remount. */
  #changedComponents(scripts: Set<string>): string[] {
    const view = ({ html, styles, scripts: paths, classic, problems }: Component): unknown => [
      html,
      [...styles.keys()],
      paths,
      classic,
      problems,
    ];
    const changed = changedKeys(this.#before.components, this.#after.components, view);
    if (scripts.size === 0) return changed;
    const users = [...this.#after.components.values()].filter((component) =>
      component.scripts.some((path) => scripts.has(path)),
    );
    return [...new Set([...changed, ...users.map(({ path }) => path)])];
  }

  #changedSeams(): string[] {
    const [before, after] = [this.#before, this.#after];
    const regated = changedKeys(before.gates, after.gates, ({ condition, problems }) => [condition, problems]);
    const holders =
      regated.length > 0 ? [...after.seams].filter(([, paths]) => paths.some((path) => regated.includes(path))) : [];
    return [...changedKeys(before.seams, after.seams), ...holders.map(([id]) => id)];
  }

  #changedPoints(scripts: Set<string>): string[] {
    const { hooks } = this.#after.tree;
    const relisted = changedKeys(this.#before.tree.hooks, hooks, (files) => files.map(({ source }) => source));
    const rewritten = [...hooks].filter(([, files]) => files.some(({ path }) => scripts.has(path)));
    return [...new Set([...relisted, ...rewritten.map(([point]) => point)])];
  }

  /** The files that have other bytes or are gone, and new ones that a page may have asked for in vain. */
  #changedFiles(): TreeFile[] {
    const [before, after] = [this.#before.tree.files, this.#after.tree.files];
    if (before === after) {
      const index = (): Map<string, TreeFile[]> => groupBy(after.values(), ({ location }) => location);
      const byLocation = this.#after.memo.get("files by location", WHOLE_TREE, index);
      return [...this.#edited].flatMap((location) => byLocation.get(location) ?? []);
    }
    const differs = ({ path, location }: TreeFile): boolean =>
      this.#edited.has(location) || after.get(path)?.location !== location;
    const added = [...after.values()].filter(({ path }) => !before.has(path) && !isScript(path));
    return [...[...before.values()].filter(differs), ...added];
  }

  #sheetText(path: string): string {
    const file = this.#after.tree.files.get(path);
    return file ? readSheet(this.#after, file).text : "";
  }
}
