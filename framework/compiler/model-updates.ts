// The models after files have changed. Only what depends on those files is read again.
import { isDeepStrictEqual } from "node:util";
import type { TreeFile } from "../core/tree.ts";
import type { App } from "./app.ts";
import { type Component, readComponent } from "./component.ts";
import { scannedFiles } from "./inputs.ts";
import { Memo, THIS_SCAN, WHOLE_TREE } from "./memo.ts";
import { createModel, createModels, dataOf, forEachLevel, type Model, type Models, treeAt } from "./model.ts";
import { analyzePage, type Page, type PageSource } from "./page.ts";
import type { ScriptUse } from "./script-tags.ts";

/** After edits to files that the models have. */
export function updateModels(models: Models, edited: ReadonlySet<string>): Models {
  const [{ app }] = models;
  return forEachLevel(app, (level, pages) => {
    const known = models.find((model) => model.level === level);
    if (!known) return createModel({ app, tree: treeAt(app, level), memo: new Memo() }, level, pages);
    const outdated = [...edited].flatMap((location) => known.memo.forget(location));
    return patch(known, outdated, pages) ?? createModel({ app, tree: known.tree, memo: known.memo }, level, pages);
  });
}

/** After a new scan, `app`, in which files have come or gone, and `edited` have been written to. */
export function rescanModels(models: Models, app: App, edited: ReadonlySet<string>): Models {
  const settingOf = ({ layers, publicFiles }: App): unknown => [
    layers.map(({ folder }) => folder),
    [...publicFiles.keys()],
  ];
  if (!isDeepStrictEqual(settingOf(models[0].app), settingOf(app))) return createModels(app);

  const present = new Set(scannedFiles(app).map(({ location }) => location));
  const gone = scannedFiles(models[0].app).flatMap(({ location }) => (present.has(location) ? [] : location));
  return forEachLevel(app, (level, pages) => {
    const known = models.find((model) => model.level === level);
    const scope = { app, tree: treeAt(app, level), memo: known?.memo ?? new Memo() };
    const moved = known ? differences(known.tree.files, scope.tree.files) : [];
    for (const location of [WHOLE_TREE, THIS_SCAN, ...edited, ...gone, ...moved]) scope.memo.forget(location);
    return createModel(scope, level, pages);
  });
}

/** The paths that have another winner or none, and the locations of their earlier ones. */
function differences(before: Map<string, TreeFile>, after: Map<string, TreeFile>): string[] {
  const lost = [...before.values()].filter(({ path, source, location, layer }) => {
    const winner = after.get(path);
    return winner?.location !== location || winner.source !== source || winner.layer !== layer;
  });
  const added = [...after.keys()].filter((path) => !before.has(path));
  return [...lost.flatMap(({ path, location }) => [path, location]), ...added];
}

/** Most saves change only markup or the text of a style, and need no pass over the tree. `undefined` for any other. */
function patch(model: Model, outdated: unknown[], pageSources: PageSource[]): Model | undefined {
  const pages = pageSources.map((source) => analyzePage(model, source));
  if (!isDeepStrictEqual(pages.map(scriptsOf), model.pages.map(scriptsOf))) return undefined;

  const components = new Map(model.components);
  const styles = new Map(model.styles);
  for (const file of outdated.flatMap((key) => model.tree.files.get(key as string) ?? [])) {
    const before = components.get(file.path);
    if (!before) return undefined;
    const after = readComponent(model, file);
    if (!isDeepStrictEqual(tiesOf(before), tiesOf(after))) return undefined;
    components.set(file.path, after);
    for (const [key, style] of after.styles) styles.set(key, style);
  }
  return { ...model, pages, components, styles, ...dataOf(model, model.level) };
}

function scriptsOf({ path, scripts, inline, classic }: Page | Component): ScriptUse & { path: string } {
  return { path, scripts, inline, classic };
}

/** All of a component that the rest of a model is made from. */
function tiesOf(component: Component): unknown[] {
  const { order, mounts, gate, always, styles } = component;
  return [scriptsOf(component), order, mounts, gate, always.map(({ value }) => value), [...styles.keys()]];
}
