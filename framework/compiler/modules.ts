import { resolve } from "node:path";
import { reach } from "../core/collections.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import { didYouMean } from "../core/nearest.ts";
import { CONFIG_FILE, canonicalPath, FRAMEWORK, modulePathOf } from "../core/paths.ts";
import { isDisabled, type Layer, resolveTree } from "../core/tree.ts";
import { type Config, readNeeds } from "./config.ts";
import { FileFailure, toDiagnostic } from "./errors.ts";
import { type FolderLayer, scanFirstParty, scanLayers } from "./layers.ts";
import type { Narrow } from "./scan.ts";

interface ModuleOptions {
  /** Absolute folders to lay over those that the config names. */
  layers?: readonly string[];
  /** First-party modules that are wanted whatever the config says. */
  alsoUsed?: string[];
  narrow?: Narrow;
}

/** An app's layers, less the first-party modules that it does not use. */
export function loadModules(
  root: string,
  config: Config,
  options: ModuleOptions,
  diagnostics: Diagnostic[],
): { layers: FolderLayer[]; disabled: string[]; used: Set<string> } {
  const extraFolders = [...config.layers.map((folder) => resolve(root, folder)), ...(options.layers ?? [])];
  const firstParty = scanFirstParty(diagnostics, options.narrow);
  const layers = [firstParty, ...scanLayers(root, extraFolders, diagnostics, options.narrow)];
  const disabled = findDisabled(config, layers, diagnostics);
  const needed = findUsed(config, layers, disabled, diagnostics);
  const used = new Set([...needed, ...(options.alsoUsed ?? [])]);
  firstParty.files = firstParty.files.filter((file) => used.has(modulePathOf(file.source)));
  return { layers, disabled, used };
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
  layers: readonly Layer[],
  disabled: readonly string[],
  diagnostics: Diagnostic[],
): Set<string> {
  const firstParty = modulesIn(layers.slice(0, 1));
  const known = modulesIn(layers);
  const manifests = layers.map((layer) => ({
    ...layer,
    files: layer.files.filter(({ source }) => source.endsWith("/module.yaml")),
  }));
  const { files } = resolveTree(manifests, disabled);
  const unknown = (name: string): string =>
    `"${name}", which is no module.${didYouMean(name, [...known].map(shortName))}`;

  const named = config.use.map((name, index) => {
    if (known.has(toModulePath(name))) return toModulePath(name);
    const line = config.lines.use[index];
    throw new FileFailure({ severity: "error", file: CONFIG_FILE, line, message: `uses ${unknown(name)}` });
  });

  function needsOf(modulePath: string): string[] {
    const manifest = files.get(`${modulePath}/module.yaml`);
    if (!manifest) return [];
    try {
      return readNeeds(manifest.location).map(({ name, line }) => {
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

  const others = [...known].filter((modulePath) => !firstParty.has(modulePath));
  return reach([FRAMEWORK, ...named, ...others], needsOf);
}
