import path from "node:path";
import { realPathOf } from "./disk.ts";
import { PACKAGE_ROOT } from "./package-root.ts";
import { nameWithin } from "./scan.ts";

const NAME = String.raw`[\w-][\w.-]*`;
const SPECIFIER = new RegExp(`^((?:@${NAME}/)?${NAME})((?:/${NAME})*)/?$`);

/** A package's name and a plain path in it. `undefined` for anything else, such as `..` or a query. */
export function splitSpecifier(specifier: string): [name: string, inside: string] | undefined {
  const [, name, inside = ""] = SPECIFIER.exec(specifier) ?? [];
  return name ? [name, inside.slice(1)] : undefined;
}

/** The real folder of a package as the first of `folders` that can find it does. */
export function findPackage(name: string, folders: string[]): string | undefined {
  if (name === "seamwork") return PACKAGE_ROOT;
  return folders.map((folder) => findInstalled(name, folder)).find(Boolean);
}

/** As far as a personal layer may use it. A workspace links the app itself as a package, with all its private files. */
export function findPersonalPackage(name: string, root: string): string | undefined {
  const folder = findPackage(name, [root]);
  return folder && nameWithin(folder, root) === undefined ? folder : undefined;
}

// Not `require.resolve`, which refuses a package whose `exports` leave out its `package.json`.
export function findInstalled(name: string, from: string): string | undefined {
  const found = realPathOf(path.join(from, "node_modules", name));
  return found ?? (path.dirname(from) === from ? undefined : findInstalled(name, path.dirname(from)));
}
