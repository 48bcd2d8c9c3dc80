import { groupBy } from "../core/collections.ts";
import { sortByOrder } from "../core/order.ts";
import { type Level, resolveTree, type TreeFile } from "../core/tree.ts";
import type { ExtensionListing, PackedStyle } from "../core/wire.ts";
import type { App } from "./app.ts";
import { type Component, readComponent } from "./component.ts";
import { type Gate, gatesOf } from "./gate.ts";
import { compileListings } from "./listings.ts";
import { Memo, THIS_SCAN, WHOLE_TREE } from "./memo.ts";
import { analyzePage, type Page, readPages } from "./page.ts";
import type { Scope } from "./references.ts";
import { collectScripts, type Scripts } from "./scripts.ts";
import { type ModelSkills, skillsOf } from "./skills/in-model.ts";

/** The layers up to one level, with every file read and every reference resolved. */
export interface Model extends Scope {
  level: Level;
  pages: Page[];
  components: Map<string, Component>;
  /** Each seam's contributions, in the order in which they show. */
  seams: Map<string, string[]>;
  /** The contributions that have a `data-when`. */
  gates: Map<string, Gate>;
  styles: Map<string, PackedStyle>;
  scripts: Scripts;
  skills: ModelSkills;
  listings: Map<string, ExtensionListing>;
}

/** The whole tree first, then a smaller one for each `space-max-layer` that leaves a layer out. */
export type Models = [Model, ...Model[]];

export function createModels(app: App): Models {
  return modelsOf(app, (level) => createScope(app, level), createModel);
}

export function createScope(app: App, level: Level, memo = new Memo()): Scope {
  const layers = app.layers.filter((layer) => layer.level <= level);
  return { app, tree: resolveTree(layers, app.disabled), memo };
}

/** A model for each level that the app's pages need. */
export function modelsOf(app: App, scopeAt: (level: Level) => Scope, make: typeof createModel): Models {
  const hasFilesAbove = (level: Level): boolean =>
    app.layers.some((layer) => layer.level > level && layer.files.length > 0) ||
    (level === 0 &&
      app.sources.list.some(({ skillFiles, commandFiles }) => skillFiles.length + commandFiles.length > 0));
  const pagesByLevel = groupBy(readPages(app), ({ maxLayer }): Level => (hasFilesAbove(maxLayer) ? maxLayer : 2));

  function modelAt(level: Level): Model {
    const scope = scopeAt(level);
    const pages = (pagesByLevel.get(level) ?? []).map((source) => analyzePage(scope, source));
    return make(scope, level, pages);
  }
  return [modelAt(2), ...[...pagesByLevel.keys()].filter((level) => level < 2).map(modelAt)];
}

/** The whole tree, with the pages that a `space-max-layer` puts in a smaller model too. */
export function withAllPages(models: Models): Model {
  return { ...models[0], pages: models.flatMap(({ pages }) => pages) };
}

export function createModel(scope: Scope, level: Level, pages: Page[]): Model {
  const { tree, memo } = scope;
  const components = new Map<string, Component>();
  const styles = new Map<string, PackedStyle>();
  let hasGates = false;
  const users: (Page | Component)[] = [...pages];
  for (const file of memo.get("markup files", WHOLE_TREE, () =>
    [...tree.files.values()].filter(({ path }) => path.endsWith(".html")),
  )) {
    const component = readComponent(scope, file);
    components.set(file.path, component);
    if (component.gate) hasGates = true;
    if (component.scripts.length + component.classic.length > 0) users.push(component);
    for (const [key, style] of component.styles) styles.set(key, style);
  }

  const seams = new Map<string, string[]>();
  for (const [id, files] of tree.seams) {
    const inOrder = (): string[] => sortByOrder(files, (file) => orderOf(scope, file)).map(({ path }) => path);
    seams.set(id, memo.get(files, THIS_SCAN, inOrder));
  }

  const gates = hasGates ? gatesOf(components, [...seams.values()].flat()) : new Map<string, Gate>();
  const scripts = collectScripts(scope, users);
  return { ...scope, level, pages, components, seams, gates, styles, scripts, ...dataOf(scope, level) };
}

export function dataOf(scope: Scope, level: Level): Pick<Model, "skills" | "listings"> {
  return {
    skills: scope.memo.get("skills", WHOLE_TREE, () => skillsOf(scope, level)),
    listings: scope.memo.get("listings", WHOLE_TREE, () => compileListings(scope)),
  };
}

/** A contribution's own order or, failing that, the order of a component that it mounts. */
export function orderOf(scope: Scope, file: TreeFile): number | undefined {
  const { order, mounts } = readComponent(scope, file);
  const mounted = mounts.flatMap((path) => (path.endsWith(".html") && scope.tree.files.get(path)) || []);
  return order ?? mounted.map((other) => readComponent(scope, other).order).find((each) => each !== undefined);
}
