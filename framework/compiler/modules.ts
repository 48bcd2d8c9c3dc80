import { resolve } from "node:path";
import { reach } from "../core/collections.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import { didYouMean, findTypo } from "../core/nearest.ts";
import { CONFIG_FILE, canonicalPath, FRAMEWORK, modulePathOf, resolvePath } from "../core/paths.ts";
import { isDisabled, type Layer, resolveTree, type TreeFile } from "../core/tree.ts";
import { ACCOUNT_MODULES, unaskedModules } from "./account-modules.ts";
import { AGENT_TOOLS, wantsAgentTools } from "./agent-tools.ts";
import { borrow } from "./borrow.ts";
import { type Config, type ModuleManifest, readModuleManifest } from "./config.ts";
import { hasHomes, LOCAL_HOME, type PersonalLayer } from "./data-folder.ts";
import { FileFailure, toDiagnostic } from "./errors.ts";
import { type FolderLayer, scanFirstParty, scanLayers, scanPersonal } from "./layers.ts";
import type { Narrow } from "./scan.ts";

interface ModuleOptions {
  /** Absolute folders to lay over those that the config names. */
  layers?: readonly string[];
  /** First-party modules that are wanted whatever the config says. */
  alsoUsed?: string[];
  /** The data folder, in which personal layers lie where the app has homes. */
  data?: string;
  /** The one home that there is without accounts, unless given. */
  personal?: readonly PersonalLayer[];
  narrow?: Narrow;
  /** Modules that `narrow` has met, perhaps with no file that it wanted. */
  met?: Set<string>;
}

export interface Modules {
  /** Less the first-party modules that are not `used`. */
  layers: FolderLayer[];
  disabled: string[];
  used: Set<string>;
  /** The same with these personal layers on top, with no second scan of the others. */
  withPersonal(layers: FolderLayer[], diagnostics: Diagnostic[]): Modules;
}

export function loadModules(root: string, config: Config, options: ModuleOptions, diagnostics: Diagnostic[]): Modules {
  const { data, personal = [LOCAL_HOME], narrow } = options;
  const extraFolders = [...config.layers.map((folder) => resolve(root, folder)), ...(options.layers ?? [])];
  const scanned = [
    scanFirstParty(diagnostics, narrow),
    ...scanLayers(root, extraFolders, diagnostics, narrow),
    ...(data && hasHomes(config) ? personal.map((layer) => scanPersonal(data, layer, diagnostics, narrow)) : []),
  ];
  return applyManifests(root, config, scanned, options, diagnostics);
}

function applyManifests(
  root: string,
  config: Config,
  scanned: FolderLayer[],
  options: ModuleOptions,
  diagnostics: Diagnostic[],
): Modules {
  const layers = scanned.map((layer) => ({ ...layer }));
  const firstParty = layers[0] as FolderLayer;
  const disabled = findDisabled(config, layers, diagnostics);
  const known = new Set([...modulesIn(layers), ...(options.met ?? [])]);
  const hasLogin = config.accounts && options.data !== undefined;
  const { used, manifests } = findUsed(config, hasLogin, layers, known, disabled, diagnostics);
  for (const modulePath of options.alsoUsed ?? []) used.add(modulePath);
  if (wantsAgentTools(config, layers, disabled)) used.add(AGENT_TOOLS);
  firstParty.files = firstParty.files.filter((file) => used.has(modulePathOf(file.source)));

  const isOn = (modulePath: string): boolean =>
    used.has(modulePath) && known.has(modulePath) && !isDisabled(modulePath, disabled);
  for (const [file, { borrows, onlyWith }] of manifests) {
    const layer = layers[file.layer] as FolderLayer;
    const leftOut: string[] = [];
    for (const { name, path, line } of onlyWith) {
      const inside = resolvePath(path, "/").replace(/\/$/, "");
      if (!isOn(toModulePath(name))) leftOut.push(canonicalPath(modulePathOf(file.path) + inside));
      const meant = !known.has(toModulePath(name)) && findTypo(name, [...known].map(shortName));
      const message = `waits for "${name}", which is no module. Did you mean "${meant}"?`;
      if (meant) diagnostics.push({ severity: "warning", file: file.path, line, message });
    }
    const wanted = borrows.filter(
      ({ path }) => !options.narrow || /^\/ext(\/(skills|agents)\b|$)/.test(resolvePath(path, "/")),
    );
    // First, so that a file of the module's own wins.
    if (wanted.length > 0)
      layer.files = [...wanted.flatMap((each) => borrow(root, layer, file.path, each, diagnostics)), ...layer.files];
    // What is disabled is gone for every page, and one that leaves the home out must be safe from it.
    if (!layer.isPersonal) disabled.push(...leftOut);
    else if (leftOut.length > 0)
      layer.files = layer.files.filter(({ source }) => !isDisabled(canonicalPath(source), leftOut));
  }
  const withPersonal: Modules["withPersonal"] = (personal, found) =>
    applyManifests(root, config, [...scanned, ...personal], options, found);
  return { layers, disabled, used, withPersonal };
}

/** `router`, `acme/notes`, `mod/acme/notes/` and `/mod/acme/notes/view.html` as paths. */
function toModulePath(name: string): string {
  const bare = name.replace(/^\.?\/?mod\/|^\/|\/$/g, "");
  return canonicalPath(bare.includes("/") ? `/mod/${bare}` : `/mod/_core/${bare}`);
}

function shortName(modulePath: string): string {
  return modulePath.replace(/^\/mod\/(_core\/)?/, "");
}

function modulesIn(layers: readonly Layer[]): Set<string> {
  return new Set(layers.flatMap((layer) => layer.files.map((file) => modulePathOf(file.source))));
}

/** The paths that `disable` names. One that names nothing is reported, since a typo would leave a module on. */
function findDisabled(config: Config, layers: readonly Layer[], diagnostics: Diagnostic[]): string[] {
  if (config.disable.length === 0) return [];
  const paths = layers.flatMap((layer) => layer.files.map((file) => canonicalPath(file.source)));
  return config.disable.map((name, index) => {
    const entry = toModulePath(name);
    const line = config.lines.disable[index];
    if (isDisabled(`${FRAMEWORK}/js`, [entry]) || isDisabled(entry, [`${FRAMEWORK}/js`])) {
      const message = `disables "${name}", but no page can start without the framework.`;
      throw new FileFailure({ severity: "error", file: CONFIG_FILE, line, message });
    }
    if (!paths.some((path) => isDisabled(path, [entry]))) {
      const candidates = modulePathOf(entry) === entry ? modulesIn(layers) : paths;
      const hint = didYouMean(shortName(entry), [...candidates].map(shortName));
      const message = `disables "${name}", which is no module or file.${hint}`;
      diagnostics.push({ severity: "warning", file: CONFIG_FILE, line, message });
    }
    return entry;
  });
}

/** The first-party modules that the app names, with all that they and the other modules need. */
function findUsed(
  config: Config,
  hasLogin: boolean,
  layers: readonly FolderLayer[],
  known: ReadonlySet<string>,
  disabled: readonly string[],
  diagnostics: Diagnostic[],
): { used: Set<string>; manifests: Map<TreeFile, ModuleManifest> } {
  const firstParty = modulesIn(layers.slice(0, 1));
  const manifests = new Map<TreeFile, ModuleManifest>();
  // A home's manifest counts beside the app's, on which a page that leaves the home out still depends.
  const winners = [false, true].map((inHome) => {
    const manifestLayers = layers.map(({ level, files, isPersonal = false }) => ({
      level,
      files: isPersonal === inHome ? files.filter(({ source }) => source.endsWith("/module.yaml")) : [],
    }));
    return resolveTree(manifestLayers, disabled).files;
  });
  const unknown = (name: string): string =>
    `"${name}", which is no module.${didYouMean(name, [...known].map(shortName))}`;

  const named = config.use.map((name, index) => {
    const line = config.lines.use[index];
    if (!config.accounts && ACCOUNT_MODULES.includes(toModulePath(name))) {
      const message = `uses "${name}", which is there only with "accounts: true".`;
      diagnostics.push({ severity: "warning", file: CONFIG_FILE, line, message });
    }
    if (known.has(toModulePath(name))) return toModulePath(name);
    throw new FileFailure({ severity: "error", file: CONFIG_FILE, line, message: `uses ${unknown(name)}` });
  });

  function needsIn(manifest: TreeFile | undefined): string[] {
    if (!manifest) return [];
    try {
      const content = readModuleManifest(manifest.location);
      manifests.set(manifest, content);
      return content.needs.map(({ name, line }) => {
        const needed = toModulePath(name);
        const warn = (message: string): number =>
          diagnostics.push({ severity: "warning", file: manifest.path, line, message });
        if (!known.has(needed)) warn(`needs ${unknown(name)}`);
        else if (isDisabled(needed, disabled)) warn(`needs "${name}", which ${CONFIG_FILE} disables.`);
        return needed;
      });
    } catch (error) {
      diagnostics.push(toDiagnostic(manifest.path, "brings in no modules", error));
      return [];
    }
  }

  const canRun = (modulePath: string): boolean => hasLogin || !ACCOUNT_MODULES.includes(modulePath);
  const needsOf = (modulePath: string): string[] =>
    winners.flatMap((files) => needsIn(files.get(`${modulePath}/module.yaml`))).filter(canRun);
  const others = [...known].filter((modulePath) => !firstParty.has(modulePath));
  const wanted = [FRAMEWORK, ...named, ...others, ...unaskedModules(disabled)].filter(canRun);
  return { used: reach(wanted, needsOf), manifests };
}
