import fs from "node:fs";
import { type Diagnostic, describe } from "../../core/diagnostic.ts";
import { extendTree, type TreeFile } from "../../core/tree.ts";
import { labelOf, type PersonalLayer } from "../data-folder.ts";
import { toDiagnostic } from "../errors.ts";
import { type FolderLayer, scanPersonal } from "../layers.ts";
import { toggledSeams } from "../memo.ts";
import { createModel, type Model } from "../model.ts";
import { analyzePage, readPages } from "../page.ts";

const MAX_SOURCE_MB = 64;
/** What the compiler reads. Other files are only listed. */
const SOURCE_FILE = /\.(html|css|json|ya?ml|md|m?js|ts)$/i;

export interface PersonalModel {
  model: Model;
  /** The winners that lie in the personal layers. */
  added: TreeFile[];
}

/** The shared model with personal layers on top. Only what those touch is read. */
export function extendModel(shared: Model, data: string, personal: readonly PersonalLayer[]): PersonalModel {
  const diagnostics: Diagnostic[] = [];
  const scanned = personal.map((layer) => withinLimit(scanPersonal(data, layer, diagnostics), diagnostics));
  const modules = shared.app.withPersonal(scanned, diagnostics);
  const first = shared.app.layers.length;
  const app = {
    ...shared.app,
    used: modules.used,
    layers: [...shared.app.layers, ...modules.layers.slice(first)],
    diagnostics: [...shared.app.diagnostics, ...diagnostics.filter(isNewTo(shared.app.diagnostics))],
  };

  const tree = extendTree(shared.tree, app.layers, first, app.disabled);
  const added = [...tree.files.values()].filter(({ layer }) => layer >= first);
  const replaced = added.map(({ path }) => shared.tree.files.get(path)?.location ?? path);
  const memo = shared.memo.fork([...replaced, ...toggledSeams(shared.tree, tree)]);
  const scope = { app, tree, memo };
  const pages = readPages(app)
    .filter(({ path }) => shared.pages.some((page) => page.path === path))
    .map((source) => analyzePage(scope, source));
  return { model: createModel(scope, 2, pages), added };
}

export function isNewTo(known: readonly Diagnostic[]): (diagnostic: Diagnostic) => boolean {
  const keys = new Set(known.map(describe));
  return (diagnostic) => !keys.has(describe(diagnostic));
}

function withinLimit(layer: FolderLayer, diagnostics: Diagnostic[]): FolderLayer {
  const sources = layer.files.filter(({ source }) => SOURCE_FILE.test(source));
  const bytes = sources.reduce(
    (sum, { location }) => sum + (fs.statSync(location, { throwIfNoEntry: false })?.size ?? 0),
    0,
  );
  if (bytes <= MAX_SOURCE_MB * 2 ** 20) return layer;
  const reason = `it holds more than ${MAX_SOURCE_MB} MB of markup, styles, scripts and data`;
  diagnostics.push(toDiagnostic(labelOf(layer), "is left out", reason));
  return { ...layer, files: [] };
}

/** Why the shared bundle will not do for this model, if it will not. */
export function findNeedToBundle(
  shared: Model,
  { model, added }: PersonalModel,
  imported: ReadonlySet<string>,
): string | undefined {
  const replaced = added.find(({ path }) => imported.has(path));
  if (replaced) return `${replaced.source} replaces a file that the app's scripts import`;
  const needed = [...model.app.used].find((path) => path.startsWith("/mod/_core/") && !shared.app.used.has(path));
  if (needed) return `a module needs ${needed}, which the app does not use`;
  const script = model.scripts.shared.find(({ path, code }) => {
    const twin = shared.scripts.modules.get(path);
    return twin?.code !== code || shared.scripts.problems.has(path) !== model.scripts.problems.has(path);
  });
  if (script) return `${script.name} imports a package, or a file that only a personal layer has`;
  const page = model.pages.find(({ html }, index) => html !== shared.pages[index]?.html);
  return page && `${page.path} names a file that only a personal layer has`;
}
