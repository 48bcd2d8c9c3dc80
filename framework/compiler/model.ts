import { groupBy } from "../core/collections.ts";
import { type Diagnostic, describe } from "../core/diagnostic.ts";
import { sortByOrder } from "../core/order.ts";
import { BOOT_SCRIPT } from "../core/paths.ts";
import { type Level, resolveTree } from "../core/tree.ts";
import type { ExtensionListing } from "../core/wire.ts";
import type { App } from "./app.ts";
import { analyzeComponent, type Collector, type Component } from "./component.ts";
import { toDiagnostic } from "./errors.ts";
import { compileListings } from "./listings.ts";
import { analyzePage, type Page, type PageSource, readPages } from "./page.ts";
import { Scripts } from "./scripts.ts";
import { type CompiledSkills, compileSkills } from "./skills.ts";
import { Styles } from "./styles.ts";

/** The layers up to one level, with every file read and every reference resolved. */
export interface Model extends Collector {
  level: Level;
  pages: Page[];
  components: Map<string, Component>;
  /** Each seam's contributions, in the order in which they show. */
  seams: Map<string, string[]>;
  skills: CompiledSkills;
  listings: Map<string, ExtensionListing>;
}

/** The whole tree first, then a smaller one for each `space-max-layer` that leaves a layer out. */
export function createModels(app: App): [Model, ...Model[]] {
  const hasFilesAbove = (level: Level): boolean =>
    app.layers.some((layer) => layer.level > level && layer.files.length > 0);
  const pagesByLevel = groupBy(readPages(app), ({ maxLayer }): Level => (hasFilesAbove(maxLayer) ? maxLayer : 2));
  const smaller = [...pagesByLevel].filter(([level]) => level < 2);
  return [
    createModel(app, 2, pagesByLevel.get(2) ?? []),
    ...smaller.map(([level, pages]) => createModel(app, level, pages)),
  ];
}

function createModel(app: App, level: Level, pageSources: PageSource[]): Model {
  const layers = app.layers.filter((layer) => layer.level <= level);
  const scope = { app, tree: resolveTree(layers, app.disabled) };
  const collector: Collector = { ...scope, scripts: new Scripts(scope), styles: new Styles(scope) };

  const pages = pageSources.map((source) => analyzePage(collector, source));
  const components = new Map<string, Component>();
  for (const file of scope.tree.files.values()) {
    if (!file.path.endsWith(".html")) continue;
    try {
      components.set(file.path, analyzeComponent(collector, file));
    } catch (error) {
      components.set(file.path, emptyComponent(toDiagnostic(file.path, "is not shown", error)));
    }
  }
  collector.scripts.finish();

  function orderOf(path: string): number | undefined {
    const contribution = components.get(path) as Component;
    const orders = [contribution, ...contribution.components.map((mounted) => components.get(mounted))];
    return orders.find((component) => component?.order !== undefined)?.order;
  }
  const seams = new Map<string, string[]>();
  for (const [id, files] of scope.tree.seams) {
    const paths = files.map((file) => file.path);
    seams.set(id, sortByOrder(paths, orderOf));
  }

  return {
    ...collector,
    level,
    pages,
    components,
    seams,
    skills: compileSkills(scope),
    listings: compileListings(scope),
  };
}

/** Stands in for markup that the parser gave up on, such as elements nested thousands deep. */
function emptyComponent(problem: Diagnostic): Component {
  const nothing = { seams: [], components: [], findings: [], styles: [], scripts: [] };
  return { ...nothing, path: problem.file, html: "", order: undefined, classic: undefined, problems: [problem] };
}

/** All that is wrong with the app, each thing once. */
export function diagnosticsOf(models: readonly Model[]): Diagnostic[] {
  const all = models.flatMap((model) => [
    ...model.app.diagnostics,
    ...[...model.pages, ...model.components.values()].flatMap((file) => [...file.problems, ...file.findings]),
    ...model.scripts.diagnostics,
    ...model.skills.index.diagnostics,
    ...[...model.listings.values()].flatMap((listing) => listing.files.flatMap((file) => file.problem ?? [])),
    ...findReplacedBoot(model),
  ]);
  return [...new Map(all.map((diagnostic) => [describe(diagnostic), diagnostic])).values()];
}

function findReplacedBoot({ tree }: Model): Diagnostic[] {
  const message = "never runs: the boot script cannot be replaced. Hook _core/framework/initializer.js/initialize/end.";
  return tree.files.get(BOOT_SCRIPT)?.layer === 0 ? [] : [{ severity: "warning", file: BOOT_SCRIPT, message }];
}
