import { groupBy, reach } from "../core/collections.ts";
import { asWarning, type Diagnostic } from "../core/diagnostic.ts";
import { BOOT_SCRIPT, isInSkill, isScript } from "../core/paths.ts";
import type { TreeFile } from "../core/tree.ts";
import { WHOLE_TREE } from "./memo.ts";
import { isPersonal, type Scope } from "./references.ts";
import { analyzeScript, type Script } from "./script.ts";
import type { ScriptUse } from "./script-tags.ts";
import { findSyntaxError } from "./syntax.ts";
import { readSource } from "./text.ts";

/** Every script of a tree: its files, and those written inside its pages and components. */
export interface Scripts {
  modules: Map<string, Script>;
  /** Those of them that go through Vite, which a home's do not. */
  shared: Script[];
  /** The code of classic scripts, by file name within the version. */
  classic: Map<string, string>;
  /** Why a module cannot run: a fault of its own, or of one that it imports. */
  problems: Map<string, Diagnostic>;
  /** The modules whose stable address gives them as written, for a `<script>` or classic worker made at run time. */
  asWritten: Set<string>;
  /** Files beside a skill that no other part of the app imports. They may be examples that were never meant to run here. */
  resources: Set<string>;
  diagnostics: Diagnostic[];
}

type User = ScriptUse & { path: string };

export function collectScripts(scope: Scope, uses: readonly User[]): Scripts {
  const files = scope.memo.get("script files", WHOLE_TREE, () =>
    [...scope.tree.files.values()].filter((file) => isScript(file.source)),
  );
  const written = [...uses.flatMap((use) => use.inline), ...files.map((file) => readScript(scope, file))];
  const bridges = written.flatMap(({ personal }) => personal?.bridges ?? []);
  const all = [...written, ...bridges.map((bridge) => analyzeScript(scope, bridge))];
  const tagged = uses.flatMap((use) => use.classic);
  const classic = new Map(tagged.map(({ name, code }) => [name, code]));
  const hooks = [...scope.tree.hooks.values()].flat().map((file) => file.path);
  const runAsModules = new Set([
    ...hooks,
    ...uses.flatMap((use) => use.scripts),
    ...all.flatMap((each) => each.imports),
  ]);

  const modules = new Map<string, Script>();
  const resources = findResources(all, uses);
  const asWritten = new Set(
    files.filter(({ path, source }) => path === source && resources.has(path)).map(({ path }) => path),
  );
  for (const script of all) {
    const name = script.path.slice(1);
    const isModule = runAsModules.has(script.path);
    // A package's ready-made bundle is loaded by a script tag, and bundling it again would only cost time.
    const isBundle = script.isPlain && scope.tree.files.get(script.path)?.isBorrowed;
    if (!isModule && (classic.has(name) || isBundle || isSloppy(script))) classic.set(name, script.text);
    else modules.set(script.path, script);
    if (classic.has(name) || (script.isPlain && !isModule)) asWritten.add(script.path);
  }

  const hasHome = scope.app.layers.some((layer) => layer.isPersonal);
  const shared = [...modules.values()].filter(({ owner }) => !hasHome || !isPersonal(scope, owner));
  const diagnostics = [
    ...tagged.flatMap((script) => script.problems),
    ...[...modules.values()].flatMap(({ path, problem, warnings }) => [
      ...warnings,
      ...(problem ? [resources.has(path) ? asWarning(problem) : problem] : []),
    ]),
  ];
  return {
    modules,
    shared,
    classic,
    problems: spreadProblems([...modules.values()]),
    asWritten,
    resources,
    diagnostics,
  };
}

function findResources(all: Script[], uses: readonly User[]): Set<string> {
  const inSkills = new Map(all.filter(({ owner }) => isInSkill(owner)).map((script) => [script.path, script]));
  if (inSkills.size === 0) return new Set();
  const wanted = [
    ...all.filter(({ path }) => !inSkills.has(path)).flatMap(({ imports }) => imports),
    ...uses.filter(({ path }) => !isInSkill(path)).flatMap(({ scripts }) => scripts),
  ];
  const needed = reach(wanted, (path) => inSkills.get(path)?.imports ?? []);
  return new Set([...inSkills.keys()].filter((path) => !needed.has(path)));
}

function readScript(scope: Scope, file: TreeFile): Script {
  return scope.memo.get(file.path, file.location, () => {
    const { path, source, location } = file;
    const problems: Diagnostic[] = [];
    // The page has run the boot script by the time that anything imports it.
    const text = path === BOOT_SCRIPT ? "export {};" : readSource(location, source, problems);
    const script = analyzeScript(scope, {
      path,
      owner: path,
      name: source,
      text,
      isTypeScript: source.endsWith(".ts"),
      isVetted: scope.app.layers[file.layer]?.level === 0,
    });
    script.warnings.push(...problems);
    return script;
  });
}

/** Parses only as a classic script, as some vendored libraries do. */
function isSloppy(script: Script): boolean {
  return (
    script.problem !== undefined && !script.isTypeScript && !findSyntaxError({ ...script, isUnbundled: true }, "script")
  );
}

function spreadProblems(scripts: Script[]): Map<string, Diagnostic> {
  const problems = new Map(scripts.flatMap(({ path, problem }) => (problem ? [[path, problem] as const] : [])));
  if (problems.size === 0) return problems;
  const edges = scripts.flatMap((script) => script.imports.map((path) => ({ importer: script.path, path })));
  const edgesByPath = groupBy(edges, (edge) => edge.path);

  reach([...problems.keys()], (broken) => {
    const importers = (edgesByPath.get(broken) ?? []).map(({ importer }) => importer);
    for (const importer of importers)
      problems.set(importer, problems.get(importer) ?? (problems.get(broken) as Diagnostic));
    return importers;
  });
  return problems;
}
