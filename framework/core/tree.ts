import { groupBy } from "./collections.ts";
import { compareText } from "./order.ts";
import { canonicalPath, extNameOf, isBuiltInHelp, isScript } from "./paths.ts";

/** What `space-max-layer` counts: 0 first-party, 1 packages and the app, 2 everything above. */
export type Level = 0 | 1 | 2;

export interface LayerFile {
  /** The path as spelt in the layer, such as `/mod/acme/notes/store.ts`. */
  source: string;
  /** Where the bytes are, with links resolved. */
  location: string;
  isLinked: boolean;
  /** It lies in a package, and a `module.yaml` has made it a part of its module. */
  isBorrowed?: boolean;
}

export interface Layer {
  level: Level;
  files: readonly LayerFile[];
}

export interface TreeFile extends LayerFile {
  /** The path that the file answers to, such as `/mod/acme/notes/store.js`. */
  path: string;
  /** The position of its layer, lowest first. */
  layer: number;
}

/** Which file wins each path, and what fills each place. Every list is by layer, then path. */
export interface ModuleTree {
  files: Map<string, TreeFile>;
  seams: Map<string, TreeFile[]>;
  hooks: Map<string, TreeFile[]>;
  skills: Map<string, TreeFile[]>;
  /** Files under `ext/`, by the name of their first folder there. */
  kinds: Map<string, TreeFile[]>;
}

/** Whether `path` is one of the `disabled` files, or lies in one of those folders. */
export function isDisabled(path: string, disabled: readonly string[]): boolean {
  return disabled.some((entry) => path === entry || path.startsWith(`${entry}/`));
}

export function resolveTree(layers: readonly Layer[], disabled: readonly string[] = []): ModuleTree {
  const winners = new Map<string, TreeFile>();
  for (const [layer, { files }] of layers.entries()) {
    for (const file of files.toSorted((a, b) => compareText(a.source, b.source))) {
      const path = canonicalPath(file.source);
      if (!isDisabled(path, disabled)) winners.set(path, { ...file, path, layer });
    }
  }

  const files = [...winners.values()].sort((a, b) => a.layer - b.layer || compareText(a.path, b.path));
  const byPlace = (pattern: RegExp, candidates = files): Map<string, TreeFile[]> =>
    groupBy(candidates, (file) => pattern.exec(extNameOf(file.path) ?? "")?.[1]);
  const scripts = files.filter((file) => isScript(file.source));

  return {
    files: new Map(files.map((file) => [file.path, file])),
    seams: byPlace(/^html\/(.+)\/[^/]+\.html$/s),
    hooks: byPlace(/^js\/(.+)\/[^/]+$/s, scripts),
    skills: byPlace(/^skills\/(.+)\/SKILL\.md$/s),
    kinds: byPlace(
      /^([^/]+)\//,
      files.filter(({ path }) => !isBuiltInHelp(path)),
    ),
  };
}

/** `tree` with the layers from `first` on laid over it, at a cost that follows those layers. The rest stays identical. */
export function extendTree(tree: ModuleTree, layers: readonly Layer[], first: number, disabled: string[]): ModuleTree {
  const top = resolveTree(
    layers.map((layer, index) => (index < first ? { ...layer, files: [] } : layer)),
    disabled,
  );
  const files = new Map(tree.files);
  for (const [path, file] of top.files) {
    files.delete(path);
    files.set(path, file);
  }

  // A file has the same place as the one that it replaces.
  function merge(part: Exclude<keyof ModuleTree, "files">): Map<string, TreeFile[]> {
    const places = new Map(tree[part]);
    for (const [place, added] of top[part]) {
      const kept = tree[part].get(place)?.filter(({ path }) => !top.files.has(path)) ?? [];
      places.set(place, [...kept, ...added]);
    }
    return places;
  }
  return { files, seams: merge("seams"), hooks: merge("hooks"), skills: merge("skills"), kinds: merge("kinds") };
}
