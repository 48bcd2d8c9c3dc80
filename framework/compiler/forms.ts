// The scripts that stand for a file which is imported as something other than a script.
import { type Diagnostic, formatDiagnostic } from "../core/diagnostic.ts";
import { SHEET_ATTRIBUTE } from "../core/inspection.ts";
import type { TreeFile } from "../core/tree.ts";
import { addressOf, type Scope } from "./references.ts";
import { readSheet } from "./styles.ts";
import { readSource } from "./text.ts";

/** How a file is imported: as itself, or as a script that applies it, holds it or points to it. */
export type Form = "module" | "style" | "css" | "text" | "json" | "address" | "worker";

export function formOf(path: string, suffix: string, isAsset: boolean): Form {
  const query = new URLSearchParams(suffix);
  if (query.has("raw")) return "text";
  if (query.has("url") || isAsset) return "address";
  if (query.has("worker")) return "worker";
  if (path.endsWith(".css")) return query.has("inline") ? "css" : "style";
  return "module";
}

export function scriptFor(scope: Scope, file: TreeFile, form: Form): string | undefined {
  const text = (): string => readSource(file.location, file.path, []);
  const css = (): string => `const css = ${JSON.stringify(readSheet(scope, file).text)};`;
  const address = JSON.stringify(addressOf({ path: file.path, suffix: "" }, scope.app.base));
  const forms = {
    module: text,
    text: () => `export default ${JSON.stringify(text())};`,
    json: () => `export default JSON.parse(${JSON.stringify(text())});`,
    address: () => `export default ${address};`,
    css: () => `${css()}\nexport default css;`,
    style: () => `${css()}\n${applyCss(file.path)}\nexport {};`,
    worker: () =>
      `export default function (options) { return new Worker(${address}, { type: "module", ...options }); }`,
  };
  return Object.hasOwn(forms, form) ? forms[form]() : undefined;
}

/** `path` lets a hot update find the style. */
export function applyCss(path = ""): string {
  const create = 'Object.assign(document.createElement("style"), { textContent: css })';
  return `globalThis.document?.head.appendChild(${create}).setAttribute("${SHEET_ATTRIBUTE}", ${JSON.stringify(path)});`;
}

/** What runs in place of a script that cannot. */
export function throwingScript(problem: Diagnostic): string {
  return `throw new Error(${JSON.stringify(formatDiagnostic(problem))});\nexport default undefined;`;
}
