import { reach } from "../core/collections.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import { didYouMean } from "../core/nearest.ts";
import { canonicalPath, FRAMEWORK, modulePathOf } from "../core/paths.ts";
import { isDisabled, type Layer, resolveTree } from "../core/tree.ts";
import { CONFIG_FILE, type Config, readNeeds } from "./config.ts";
import { FileFailure, toDiagnostic } from "./errors.ts";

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
export function findDisabled(config: Config, layers: readonly Layer[], diagnostics: Diagnostic[]): string[] {
  const paths = layers.flatMap((layer) => layer.files.map((file) => canonicalPath(file.source)));
  return config.disable.map((name, index) => {
    const entry = toModulePath(name);
    const line = config.lineOf(["disable", index]);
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
export function findUsed(
  config: Config,
  layers: readonly Layer[],
  disabled: readonly string[],
  diagnostics: Diagnostic[],
): Set<string> {
  const firstParty = modulesIn(layers.slice(0, 1));
  const known = modulesIn(layers);
  const { files } = resolveTree(layers, disabled);
  const unknown = (name: string): string =>
    `"${name}", which is no module.${didYouMean(name, [...known].map(shortName))}`;

  const named = config.use.map((name, index) => {
    if (known.has(toModulePath(name))) return toModulePath(name);
    const line = config.lineOf(["use", index]);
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
