import path from "node:path";
import { normalizePath } from "vite";
import type { Form } from "../compiler/forms.ts";
import { PACKAGE_ROOT } from "../compiler/package-root.ts";
import { nameWithin } from "../compiler/scan.ts";
import type { Level } from "../core/tree.ts";

/** Not a folder on disk. Ids lie under the app's root so that Vite and its plugins treat them as sources. */
export const ID_FOLDER = "/@seamwork/";

export interface TreeId {
  level: Level;
  form: Form;
  /** A path as spelt in its layer, so that its ending tells Vite how to transform it. */
  source: string;
}

/** The URL path of a file of the tree in Vite. Any character that Vite might trip over is spelt `+hex+`. */
export function toUrl({ level, form, source }: TreeId): string {
  const safe = source.replace(/[^\w./-]/gu, (character) => `+${character.codePointAt(0)?.toString(16)}+`);
  return `${ID_FOLDER}${level}/${form}${safe}${form === "module" ? "" : ".js"}`;
}

export function toId(root: string, id: TreeId): string {
  return normalizePath(root) + toUrl(id);
}

/** Reads an id or a URL path. */
export function parseId(id: string): TreeId | undefined {
  const [, level, form, safe] = /^[^\0?]*\/@seamwork\/([012])\/([a-z]+)(\/[^?]*)/.exec(id) ?? [];
  if (!safe) return undefined;
  const source = safe.replace(/\+([\da-f]{1,5})\+/g, (_, code) => String.fromCodePoint(Number.parseInt(code, 16)));
  return {
    level: Number(level) as Level,
    form: form as Form,
    source: form === "module" ? source : source.slice(0, -3),
  };
}

/** A script outside `mod/` is compiled once for each tree that imports it, since it may import `/mod/...` itself. */
export function withLevel(id: string, level: Level): string {
  return level === 2 ? id : `${id}${id.includes("?") ? "&" : "?"}seamwork-layer=${level}`;
}

export function levelOf(id: string): Level {
  return parseId(id)?.level ?? (Number(/[?&]seamwork-layer=(\d)/.exec(id)?.[1] ?? 2) as Level);
}

export function withoutQuery(id: string): string {
  return id.replace(/\?.*/s, "");
}

/** An id without the place where the project lies, so that what is named after it is the same on every machine. */
export function portableId(root: string, id: string): string {
  const [, prefix = "", location = ""] = /^(\0[\w:-]*:)?(.*)$/s.exec(id) ?? [];
  if (!path.isAbsolute(location)) return id;
  if (location.includes(ID_FOLDER)) return location.slice(location.lastIndexOf(ID_FOLDER));
  // This package may be linked, and then lies in no `node_modules`.
  const own = nameWithin(path.join(PACKAGE_ROOT, "dist"), location);
  if (own) return `${prefix}seamwork/${own}`;
  const packages = location.indexOf("/node_modules/");
  return prefix + (packages < 0 ? path.relative(root, location).replaceAll(path.sep, "/") : location.slice(packages));
}
