import path from "node:path";
import type { Diagnostic } from "../core/diagnostic.ts";
import { canonicalPath } from "../core/paths.ts";
import { isDisabled, type Layer } from "../core/tree.ts";
import { labelOf, type PersonalLayer } from "./data-folder.ts";
import { realPathOf, targetOf } from "./disk.ts";
import { orRefuse, toDiagnostic, UserError } from "./errors.ts";
import { PACKAGE_ROOT } from "./package-root.ts";
import { findInstalled } from "./packages.ts";
import { type Narrow, nameWithin, scan, walk } from "./scan.ts";
import { readData } from "./text.ts";

export interface FolderLayer extends Layer {
  /** The real path of the folder that holds `mod/`. */
  folder: string;
  /** What to call it for a person. It gives away no place on this machine. */
  name: string;
  /** Written through the app, by a person or an agent. Vite and its plugins never see these files. */
  isPersonal?: boolean;
}

/** `role` says what the folder was given as, such as "The app folder". */
export function realFolder(folder: string, role: string): string {
  const stats = targetOf(folder);
  if (!stats?.isDirectory()) throw new UserError(`${role} ${folder} ${stats ? "is not a folder" : "does not exist"}.`);
  return realPathOf(folder) as string;
}

/** Every first-party module, used or not. The framework's own is built from `framework/runtime/public`. */
export function scanFirstParty(diagnostics: Diagnostic[], narrow?: Narrow): FolderLayer {
  const files = [
    ...scan(path.join(PACKAGE_ROOT, "dist"), "mod", diagnostics, narrow),
    ...scan(PACKAGE_ROOT, "mod/_core", diagnostics, narrow),
  ];
  return { folder: PACKAGE_ROOT, name: "first-party", level: 0, files };
}

/** The layers above the first-party one, lowest first. `extraFolders` are absolute. */
export function scanLayers(
  root: string,
  extraFolders: readonly string[],
  diagnostics: Diagnostic[],
  narrow?: Narrow,
): FolderLayer[] {
  const extras = extraFolders.map((folder) => realFolder(folder, "The layer"));
  for (const folder of extras.filter((extra) => !targetOf(path.join(extra, "mod")))) {
    diagnostics.push({
      severity: "warning",
      file: folder,
      message: "adds nothing: a layer is a folder that holds mod/.",
    });
  }
  const layers: Omit<FolderLayer, "files">[] = [
    ...findPackages(root).map((found) => ({ ...found, level: 1 as const })),
    { folder: root, name: "app", level: 1 },
    ...extras.map((folder) => ({ folder, name: nameWithin(root, folder) ?? path.basename(folder), level: 2 as const })),
  ];
  return layers.map((layer) => scanLayer(layer, diagnostics, narrow));
}

/** Whatever a home or a group's layer holds, the app must start, or nobody could mend it. */
export function scanPersonal(
  data: string,
  { name, folder, switchedOff }: PersonalLayer,
  diagnostics: Diagnostic[],
  narrow?: Narrow,
): FolderLayer {
  const layer = { folder: path.join(realPathOf(data) ?? data, folder), name, level: 2, isPersonal: true } as const;
  const off = switchedOff.map((module) => `/mod/${module}`);
  try {
    const { files } = scanLayer(layer, diagnostics, narrow);
    return { ...layer, files: files.filter(({ source }) => !isDisabled(source, off)) };
  } catch (error) {
    diagnostics.push(toDiagnostic(labelOf({ name }), "is left out", error));
    return { ...layer, files: [] };
  }
}

function scanLayer(layer: Omit<FolderLayer, "files">, diagnostics: Diagnostic[], narrow?: Narrow): FolderLayer {
  const { folder } = layer;
  // Where this package is itself the app, its `_core` has been counted as the first-party layer.
  const isOwn = (source: string): boolean => folder !== PACKAGE_ROOT || !source.startsWith("/mod/_core/");
  const refuseLink = (): string => "lies in a home, where none is followed";
  const found = layer.isPersonal
    ? walk(path.join(folder, "mod"), "/mod", diagnostics, { refuseLink, narrow })
    : scan(folder, "mod", diagnostics, narrow);
  const files = found.filter((file) => isOwn(file.source));

  const sources = new Map<string, string>();
  for (const { source } of files) {
    const twin = sources.get(canonicalPath(source));
    sources.set(canonicalPath(source), source);
    if (!twin) continue;
    const [hidden, winner] = [source, twin].sort() as [string, string];
    diagnostics.push({ severity: "warning", file: hidden, message: `is hidden by ${winner}. Delete one of them.` });
  }
  return { ...layer, files };
}

/** The app's dependencies that have a `seamwork` field, in order of name. */
function findPackages(root: string): { name: string; folder: string }[] {
  const { dependencies, devDependencies, optionalDependencies } = readPackage(root) as Record<string, object>;
  const names = Object.keys({ ...dependencies, ...devDependencies, ...optionalDependencies }).sort();
  return names.flatMap((name) => {
    const folder = findInstalled(name, root);
    const isLayer = folder && targetOf(path.join(folder, "mod")) && "seamwork" in readPackage(folder);
    return isLayer ? { name, folder } : [];
  });
}

function readPackage(folder: string): Record<string, unknown> {
  const location = path.join(folder, "package.json");
  return targetOf(location) ? orRefuse(location, () => JSON.parse(readData(location))) : {};
}
