// The models after files have changed. Only what depends on those files is read again.
import { isDeepStrictEqual } from "node:util";
import type { Level, TreeFile } from "../core/tree.ts";
import type { App } from "./app.ts";
import { type Component, readComponent } from "./component.ts";
import { scannedFiles } from "./inputs.ts";
import { THIS_SCAN, toggledSeams, WHOLE_TREE } from "./memo.ts";
import { createModel, createModels, createScope, dataOf, type Model, type Models, modelsOf } from "./model.ts";
import type { Page } from "./page.ts";
import type { Scope } from "./references.ts";
import type { ScriptUse } from "./script-tags.ts";

/** After edits to files that the models have. */
export function updateModels(models: Models, edited: ReadonlySet<string>): Models {
  const [{ app }] = models;
  const forget = ({ memo }: Model): unknown[] => [...edited].flatMap((location) => memo.forget(location));
  const earlier = new Map(models.map((model) => [model.level, { model, outdated: forget(model) }]));
  return modelsOf(
    app,
    (level) => earlier.get(level)?.model ?? createScope(app, level),
    (scope, level, pages) => {
      const known = earlier.get(level);
      return (known && patch(known.model, known.outdated, pages)) ?? createModel(scope, level, pages);
    },
  );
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
  function scopeAt(level: Level): Scope {
    const known = models.find((model) => model.level === level);
    const scope = createScope(app, level, known?.memo);
    const moved = known
      ? [...differences(known.tree.files, scope.tree.files), ...toggledSeams(known.tree, scope.tree)]
      : [];
    for (const location of [WHOLE_TREE, THIS_SCAN, ...edited, ...gone, ...moved]) scope.memo.forget(location);
    return scope;
  }
  return modelsOf(app, scopeAt, createModel);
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
function patch(model: Model, outdated: unknown[], pages: Page[]): Model | undefined {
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
