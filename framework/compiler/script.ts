import MagicString from "magic-string";
import type { ParseResult } from "vite";
import { asWarning, type Diagnostic } from "../core/diagnostic.ts";
import { isFrameworkScript } from "../core/paths.ts";
import type { TreeFile } from "../core/tree.ts";
import { FileFailure, toDiagnostic } from "./errors.ts";
import { compilePersonal, type PersonalScript } from "./personal.ts";
import { addressOf, isPersonal, locate, locateImport, missing, type Scope } from "./references.ts";
import { findJsonError, literalSpecifier, type Parsable, parse, syntaxErrorOf } from "./syntax.ts";
import { lineAt, readSource } from "./text.ts";
import { importsOf, utilitiesNamedIn } from "./utilities.ts";

export interface ScriptSource extends Parsable {
  /** Its path, or for an inline script, its file's path and a fragment. */
  path: string;
  /** The path of the file that it is written in. */
  owner: string;
}

export interface Script extends ScriptSource {
  /** What the bundler gets. It has the same lines as `text`. */
  code: string;
  /** The files of the tree that it imports statically. */
  imports: string[];
  importsPackages: boolean;
  hasDefault: boolean;
  /** With no `import`, `export` or `import.meta`, it may as well be meant as a classic script. */
  isPlain: boolean;
  /** Why it cannot run. */
  problem: Diagnostic | undefined;
  warnings: Diagnostic[];
  /** For a home's script that can run: what is sent, since no bundler gets it. */
  personal?: PersonalScript;
}

type ModuleRecord = ParseResult["module"];

export function jsonErrorIn(scope: Scope, { path, location }: TreeFile): Diagnostic | undefined {
  if (!path.endsWith(".json")) return undefined;
  return scope.memo.get(`json ${path}`, location, () => findJsonError(readSource(location, path, []), path));
}

/** The framework's libraries are large bundles. Of one that imports nothing, only the closing exports matter here. */
function worthParsing({ isVetted, owner, text }: ScriptSource): string {
  if (!isVetted || !isFrameworkScript(owner) || /\bimport\b/.test(text)) return text;
  return /export ?\{[^}]*\};\s*$/.exec(text)?.[0] ?? "";
}

export function analyzeScript(scope: Scope, written: ScriptSource): Script {
  const source = { ...written, isUnbundled: isPersonal(scope, written.owner) };
  const parsed = parse({ ...source, text: worthParsing(source) });
  const record = parsed.module;
  const exported = record.staticExports.flatMap((statement) => statement.entries).filter((entry) => !entry.isType);
  const script: Script = {
    ...source,
    code: "",
    imports: [],
    importsPackages: false,
    hasDefault: exported.some(({ exportName }) => exportName.kind === "Default" || exportName.name === "default"),
    isPlain: !record.hasModuleSyntax && record.dynamicImports.length === 0 && !source.isTypeScript,
    problem: syntaxErrorOf(parsed, source),
    warnings: [],
  };
  if (script.problem) return script;

  const imported = record.staticImports.filter(
    ({ entries }) => entries.length === 0 || entries.some((entry) => !entry.isType),
  );
  for (const { value, start } of [...imported, ...exported].flatMap((entry) => entry.moduleRequest ?? [])) {
    const target = locateImport(scope, value, source.owner);
    if (!target) script.importsPackages = true;
    else if (target.file) {
      script.imports.push(target.path);
      if (!target.suffix) script.problem ??= jsonErrorIn(scope, target.file);
    } else if (!(source.isTypeScript && scope.tree.files.has(target.path.replace(/(\.js)?$/, ".d.ts")))) {
      script.problem ??= missing(scope, target, source.name, lineAt(source.text, start), "imports");
    }
  }
  script.code = rewrite(scope, script, record);
  try {
    if (!script.problem && source.isUnbundled) script.personal = compilePersonal(scope, source, script.code);
  } catch (error) {
    script.problem = error instanceof FileFailure ? error.diagnostic : toDiagnostic(source.name, "cannot run", error);
  }
  return script;
}

/** Makes the script behave as if it lay at its stable address, whichever chunk it ends up in. */
function rewrite(scope: Scope, script: Script, record: ModuleRecord): string {
  const { text, owner } = script;
  const edited = new MagicString(text);
  if (text.startsWith("#!")) edited.update(0, 2, "//");

  // Vite has its own meaning for these.
  const metas = record.importMetas.filter(({ end }) => !/^\??\.(env|hot|glob)\b/.test(text.slice(end, end + 8)));
  for (const { start, end } of metas) edited.update(start, end, "__seamworkMeta");

  for (const meta of metas) pinUrl(scope, script, edited, meta);
  if (text.includes("import.meta.glob")) {
    const message = "uses import.meta.glob, which finds nothing among layers. Use space.extensions.list.";
    script.warnings.push({
      severity: "error",
      file: script.name,
      line: lineAt(text, text.indexOf("import.meta.glob")),
      message,
    });
  }

  // One with options, such as `{ with: { type: "json" } }`, asks for the file itself.
  const hasOptions = (from: number, to: number): boolean => text.slice(from, to).includes("{");
  const computed = record.dynamicImports.filter(
    ({ moduleRequest, end }) => hasOptions(moduleRequest.end, end) || !isBundled(scope, script, moduleRequest),
  );
  for (const { moduleRequest } of computed) {
    edited.appendLeft(moduleRequest.start, "/* @vite-ignore */ __seamworkLocate(").appendRight(moduleRequest.end, ")");
  }

  const needsLocate = computed.length > 0 || metas.some(({ end }) => text.startsWith(".resolve", end));
  if (needsLocate) edited.prepend(locateFunction(scope.app.base));
  if (needsLocate || metas.length > 0) {
    const url = `location.origin + ${JSON.stringify(encodeStable(owner, scope.app.base))}`;
    const resolve = needsLocate ? ", resolve: __seamworkLocate" : "";
    edited.prepend(`const __seamworkMeta = { url: ${url}${resolve} };`);
  }
  if (!isFrameworkScript(owner)) edited.prepend(importsOf(utilitiesNamedIn(text)));
  // Without this, the bundler takes a script that has no `import` or `export` for CommonJS.
  return `${edited.toString()}\nexport {};`;
}

/**
 * For `new URL("./x", import.meta.url)` in a call of `Worker` or `fetch`: names a `.ts` file as `.js`, and
 * sends a module worker or JSON through the page's import map, so that it is of the page's version and layers.
 */
function pinUrl(
  scope: Scope,
  { text, owner }: Script,
  edited: MagicString,
  { start, end }: { start: number; end: number },
): void {
  const before = text.slice(Math.max(0, start - 400), start);
  const [found, caller, , reference = ""] =
    /(Worker|fetch)\(\s*new URL\(\s*(["'`])([^"'`\\$]+)\2\s*,\s*$/.exec(before) ?? [];
  const target = found ? locate(scope, reference, owner) : undefined;
  if (!found || !target?.file) return;

  const isModuleWorker =
    caller === "Worker" && /^[^;]{0,200}\btype["']?:\s*["'`]module/.test(text.slice(end, end + 300));
  const isPinned = isModuleWorker || (caller === "fetch" && target.path.endsWith(".json"));
  const address = JSON.stringify(addressOf(target, scope.app.base));
  const literalEnd = start - (before.length - before.lastIndexOf(reference) - reference.length) + 1;
  edited.update(
    literalEnd - reference.length - 2,
    literalEnd,
    isPinned ? `import.meta.resolve(location.origin + ${address})` : address,
  );
}

function encodeStable(path: string, base: string): string {
  return new URL(addressOf({ path, suffix: "" }, base), "http://host").pathname;
}

/** Whether an `import()` is left to the bundler. One of a missing file is left to fail when it is reached. */
function isBundled(scope: Scope, script: Script, { start, end }: { start: number; end: number }): boolean {
  const specifier = literalSpecifier(script.text, { start, end });
  if (specifier === undefined) return false;
  const target = locateImport(scope, specifier, script.owner);
  if (!target) script.importsPackages = true;
  if (!target || target.file) return true;

  const problem = missing(scope, target, script.name, lineAt(script.text, start), "imports on demand");
  script.warnings.push(asWarning(problem));
  return false;
}

/** Resolves a computed specifier to a stable address, which the page's import map then pins. */
function locateFunction(base: string): string {
  const lines = [
    "function __seamworkLocate(specifier) {",
    `const address = String(specifier).replace(/^\\/mod\\//, ${JSON.stringify(`${base}mod/`)});`,
    "if (!/^\\.{0,2}\\//.test(address)) return address;",
    'return new URL(address.replace(/\\.ts(?=$|\\?)/, ".js"), __seamworkMeta.url).href;',
    "}",
  ];
  return lines.join(" ");
}

/** A module that stands for `script` at a second address, and shares its one instance. */
export function facadeOf(script: Script, url: string): string {
  const from = JSON.stringify(url);
  return `export * from ${from};\n${script.hasDefault ? `export { default } from ${from};\n` : ""}`;
}
