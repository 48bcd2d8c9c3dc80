import { groupBy } from "../core/collections.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import { didYouMean } from "../core/nearest.ts";
import { canonicalPath, hasScheme, modulePathOf, resolvePath, toAddress, toPath, withoutBase } from "../core/paths.ts";
import type { ModuleTree, TreeFile } from "../core/tree.ts";
import type { App } from "./app.ts";
import { type Memo, WHOLE_TREE } from "./memo.ts";
import { ROOT_STAND_IN } from "./stand-ins.ts";

/** What a file's references are resolved against. */
export interface Scope {
  app: App;
  tree: ModuleTree;
  memo: Memo;
}

export interface Target {
  path: string;
  /** The query and fragment, as written. */
  suffix: string;
  /** The winner of that path, if the tree has one. */
  file: TreeFile | undefined;
}

const IMPORT_ENDINGS = ["", ".js", ".mjs", ".json", "/index.js"];

/** Where a reference in the file `from` leads. `undefined` for another origin or a bare fragment. */
export function locate(scope: Scope, reference: string, from: string, endings = [""]): Target | undefined {
  const written = withoutBase(reference.trim(), scope.app.base);
  if (!written || hasScheme(written) || written.startsWith("?")) return undefined;

  // A `#`, `?` or `%` may be a part of the file's name, so the tree decides how much is the name.
  const asUrl = written.replace(/[?#].*/s, "");
  for (const name of new Set([asUrl, written.replace(/\?.*/s, ""), written])) {
    const spellings = name ? new Set([toPath(name), name]) : [];
    const paths = [...spellings].flatMap((spelling) => endings.map((end) => resolvePath(spelling + end, from)));
    const file = paths.map((path) => lookUp(scope, canonicalPath(path))).find(Boolean);
    if (file) return { path: file.path, suffix: written.slice(name.length), file };
  }
  if (!asUrl) return undefined;
  const slash = /[^/]\/$/.test(asUrl) ? "/" : "";
  const target = {
    path: resolvePath(toPath(asUrl), from) + slash,
    suffix: written.slice(asUrl.length),
    file: undefined,
  };
  if (isInTree(target)) scope.memo.dependOn(WHOLE_TREE);
  return target;
}

/** What is being made no longer holds once a file comes to this path, or goes. */
function lookUp({ tree, memo }: Scope, path: string): TreeFile | undefined {
  memo.dependOn(path);
  return tree.files.get(path);
}

/** Where an import leads, if that is into the tree. Anything else is for Vite to resolve. */
export function locateImport(scope: Scope, specifier: string, from: string): Target | undefined {
  if (!/^\.{0,2}\//.test(specifier)) return undefined;
  const target = locate(scope, specifier, from, IMPORT_ENDINGS);
  return target && isInTree(target) && !target.path.includes("/node_modules/") ? target : undefined;
}

/** Whether the winner of a path lies in a home, or in a group's layer. */
export function isPersonal({ app, tree }: Scope, path: string): boolean {
  return app.layers[tree.files.get(path)?.layer ?? 0]?.isPersonal === true;
}

export function isInTree({ path }: Target): boolean {
  return path.startsWith("/mod/");
}

/** The target as a URL that starts with `base`, fit for an attribute, a `srcset` or a `url()`. */
export function addressOf({ path, suffix }: Pick<Target, "path" | "suffix">, base: string): string {
  const toEscape = (character: string): string => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return base + toAddress(path.slice(1)).replace(/[\t\n\r "'()<>,]/g, toEscape) + suffix;
}

/** What a reference must become to work from the page. `undefined` where it may stay as it is. */
export function relocate(scope: Scope, reference: string, from: string): string | undefined {
  const target = locate(scope, reference, from);
  if (!target) return undefined;
  // An address such as `/api/avatar` belongs to the host, and the base does not apply to it.
  const isOurs = isInTree(target) || scope.app.publicFiles.has(target.path) || !reference.trim().startsWith("/");
  return isOurs ? addressOf(target, scope.app.base) : undefined;
}

/** For a reference to one of the tree's stylesheets, its address in the version at `root`. A stable one gives the newest. */
export function pinSheet(scope: Scope, reference: string, from: string, root = ROOT_STAND_IN): string | undefined {
  const target = locate(scope, reference, from);
  return target?.file && target.path.endsWith(".css") ? addressOf(target, root) : undefined;
}

/** `verb` says how `file` wants the target, as in "imports". */
export function missing(scope: Scope, target: Target, file: string, line: number, verb: string): Diagnostic {
  const modulePath = modulePathOf(target.path);
  const byModule = scope.memo.get("paths by module", WHOLE_TREE, () => groupBy(scope.tree.files.keys(), modulePathOf));
  const siblings = byModule.get(modulePath)?.filter((path) => path !== file) ?? [];
  const sameKind = siblings.filter((path) => path.split(".").at(-1) === target.path.split(".").at(-1));
  const isUnusedModule = siblings.length === 0 && modulePath.startsWith("/mod/_core/");
  const hint = isUnusedModule ? ` Is "${modulePath.split("/")[3]}" in use?` : didYouMean(target.path, sameKind);
  return {
    severity: "error",
    file,
    line,
    message: `${verb} ${target.path}, which does not exist.${hint}`,
    fatal: true,
  };
}
