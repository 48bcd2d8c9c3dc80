import path from "node:path";
import type { App } from "./app.ts";
import { nameWithin } from "./scan.ts";

/** Where an app's files come from, for whoever watches them. */
export interface Inputs {
  /** Folders in which any change counts. */
  trees: string[];
  /** Folders in which a change to a source file counts, and a growing log does not. */
  folders: string[];
}

const SOURCE_FILE = /\.(html|css|s[ac]ss|less|json|ya?ml|[cm]?[jt]sx?)$/;

export function inputsOf(app: App, publicDir: string): Inputs {
  const linked = app.layers.flatMap((layer) => layer.files.filter((file) => file.isLinked));
  const linkedFolders = linked.map((file) => path.dirname(file.location));
  const folders = app.layers.filter((layer) => layer.level > 0).map((layer) => layer.folder);
  const trees = [
    ...app.layers.map((layer) => path.join(layer.folder, "mod")),
    ...linked.map((file) => file.location),
    ...linkedFolders.filter((folder) => !folders.includes(folder)),
    publicDir,
  ];
  return { trees: [...new Set(trees)].filter(Boolean), folders };
}

export function isInput({ trees, folders }: Inputs, location: string): boolean {
  const isIn = (folder: string): boolean => {
    const name = nameWithin(folder, location);
    return name !== undefined && !isUnread(name);
  };
  return trees.some(isIn) || (SOURCE_FILE.test(location) && folders.some(isIn));
}

/** Whether a name within a layer is of no interest, with all that lies below it. */
export function isUnread(name: string): boolean {
  return /(^|\/)(\.|node_modules(\/|$))/.test(name);
}
