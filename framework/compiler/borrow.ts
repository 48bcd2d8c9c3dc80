import type { Diagnostic } from "../core/diagnostic.ts";
import { isPrivate, modulePathOf, resolvePath } from "../core/paths.ts";
import type { LayerFile } from "../core/tree.ts";
import type { ManifestEntry } from "./config.ts";
import { isInData } from "./data-folder.ts";
import { realPathOf } from "./disk.ts";
import type { FolderLayer } from "./layers.ts";
import { findPackage, findPersonalPackage, splitSpecifier } from "./packages.ts";
import { nameWithin, scan } from "./scan.ts";

/** The file or folder of an installed package that the `module.yaml` at `file` makes a part of its module. */
export function borrow(
  root: string,
  layer: FolderLayer,
  file: string,
  { name, path, line }: ManifestEntry,
  diagnostics: Diagnostic[],
): LayerFile[] {
  function refuse(reason: string): LayerFile[] {
    diagnostics.push({ severity: "error", file, line, message: `borrows "${name}", ${reason}.`, fatal: true });
    return [];
  }
  const [packageName, inside] = splitSpecifier(name) ?? [];
  const target = resolvePath(path, "/");
  if (!packageName || !inside) return refuse("which is not a package's name followed by a path in it");
  if (target === "/" || isPrivate(target)) return refuse(`but cannot have it at "${path}"`);

  const folder = layer.isPersonal
    ? findPersonalPackage(packageName, root)
    : findPackage(packageName, [layer.folder, root]);
  if (!folder) return refuse(`but ${packageName} is not installed`);
  const real = realPathOf(`${folder}/${inside}`);
  const within = real && nameWithin(folder, real);
  if (!within || isPrivate(within)) return refuse(`which ${packageName} does not have`);
  if (isInData(real, folder)) return refuse("but a data folder is never published");
  return scan(folder, within, diagnostics).map((found) => ({
    ...found,
    source: modulePathOf(file) + target + found.source.slice(within.length + 1),
    isBorrowed: true,
  }));
}
