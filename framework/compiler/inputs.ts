import path from "node:path";
import { CONFIG_FILE, DOMAINS_FILE } from "../core/paths.ts";
import type { LayerFile } from "../core/tree.ts";
import type { App } from "./app.ts";
import { nameWithin } from "./scan.ts";

/** Where an app's files come from, for whoever watches them. */
export interface Inputs {
  /** Folders in which any change counts. */
  trees: string[];
  /** Folders in which a change to a source file counts, and a growing log does not. */
  folders: string[];
  /** Those of `trees` whose coming and going nothing else would notice. */
  awaited: string[];
}

const SOURCE_FILE = /\.(html|css|s[ac]ss|less|json|ya?ml|[cm]?[jt]sx?)$/;

export function scannedFiles({ layers, sources }: Pick<App, "layers" | "sources">): LayerFile[] {
  const outside = sources.list.flatMap(({ skillFiles, commandFiles }) => [...skillFiles, ...commandFiles]);
  return [...layers.flatMap((layer) => layer.files), ...outside];
}

export function inputsOf(app: Pick<App, "root" | "layers" | "sources">, publicDir: string): Inputs {
  const linked = scannedFiles(app).filter((file) => file.isLinked);
  const linkedFolders = linked.map((file) => path.dirname(file.location));
  // Nothing can import what a home holds beside its `mod/`, and that changes all the time.
  const folders = app.layers.filter(({ level, isPersonal }) => level > 0 && !isPersonal).map(({ folder }) => folder);
  const awaited = [
    ...app.layers.map((layer) => path.join(layer.folder, "mod")),
    ...app.sources.watched,
    ...[CONFIG_FILE, DOMAINS_FILE, "package.json"].map((name) => path.join(app.root, name)),
  ];
  const trees = [
    ...awaited,
    ...linked.map((file) => file.location),
    ...linkedFolders.filter((folder) => !folders.includes(folder)),
    // Vite spells it with forward slashes.
    publicDir && path.resolve(publicDir),
  ];
  return { trees: [...new Set(trees)].filter(Boolean), folders, awaited };
}

export function isInput({ trees, folders }: Inputs, location: string): boolean {
  const isIn = (folder: string): boolean => {
    const name = location.startsWith(folder) ? nameWithin(folder, location) : undefined;
    return name !== undefined && !isUnread(name);
  };
  return trees.some(isIn) || (SOURCE_FILE.test(location) && folders.some(isIn));
}

/** Whether a name within a layer is of no interest, with all that lies below it. */
export function isUnread(name: string): boolean {
  return /(^|\/)(\.|node_modules(\/|$))/.test(name);
}
