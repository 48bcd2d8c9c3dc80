import MagicString from "magic-string";
import { type ParseResult, parseSync } from "vite";
import type { Diagnostic } from "../core/diagnostic.ts";
import { FRAMEWORK } from "../core/paths.ts";
import { addressOf, locateImport, missing, type Scope } from "./references.ts";
import { lineAt } from "./text.ts";
import { importsOf, utilitiesNamedIn } from "./utilities.ts";

export interface ScriptSource {
  /** Its path, or for an inline script, its file's path and a fragment. */
  path: string;
  /** The path of the file that it is written in. */
  owner: string;
  /** That file as it is spelt on disk, for messages. */
  name: string;
  text: string;
  isTypeScript: boolean;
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
}

type Parsable = Pick<ScriptSource, "name" | "text" | "isTypeScript">;
type ModuleRecord = ParseResult["module"];

export function findSyntaxError(source: Parsable, sourceType: "module" | "script"): Diagnostic | undefined {
  return syntaxErrorOf(parse(source, sourceType), source);
}

function parse({ text, isTypeScript }: Parsable, sourceType: "module" | "script"): ParseResult {
  return parseSync(isTypeScript ? "script.ts" : "script.js", text, { sourceType, showSemanticErrors: !isTypeScript });
}

function syntaxErrorOf({ errors }: ParseResult, { name, text }: Parsable): Diagnostic | undefined {
  const error = errors.find(({ severity }) => severity === "Error");
  if (!error) return undefined;
  const line = lineAt(text, Math.min(error.labels.at(-1)?.start ?? 0, text.trimEnd().length));
  return {
    severity: "error",
    file: name,
    line,
    message: `does not parse: ${error.message.replace(/\.?$/, ".")}`,
    fatal: true,
  };
}

export function analyzeScript(scope: Scope, source: ScriptSource): Script {
  const parsed = parse(source, "module");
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
    else if (target.file) script.imports.push(target.path);
    else if (!(source.isTypeScript && scope.tree.files.has(target.path.replace(/(\.js)?$/, ".d.ts")))) {
      script.problem ??= missing(scope, target, source.name, lineAt(source.text, start), "imports");
    }
  }
  script.code = rewrite(scope, script, record);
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

  const computed = record.dynamicImports.filter(({ moduleRequest }) => !isBundled(scope, script, moduleRequest));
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
  if (!owner.startsWith(`${FRAMEWORK}/js/`)) edited.prepend(importsOf(utilitiesNamedIn(text)));
  // Without this, the bundler takes a script that has no `import` or `export` for CommonJS.
  return `${edited.toString()}\nexport {};`;
}

function encodeStable(path: string, base: string): string {
  return new URL(addressOf({ path, suffix: "" }, base), "http://host").pathname;
}

/** Whether an `import()` is left to the bundler. One of a missing file is left to fail when it is reached. */
function isBundled(scope: Scope, script: Script, { start, end }: { start: number; end: number }): boolean {
  const specifier = /^(["'`])([^"'`\\$]*)\1$/.exec(script.text.slice(start, end))?.[2];
  if (specifier === undefined) return false;
  const target = locateImport(scope, specifier, script.owner);
  if (!target) script.importsPackages = true;
  if (!target || target.file) return true;

  const problem = missing(scope, target, script.name, lineAt(script.text, start), "imports on demand");
  script.warnings.push({ ...problem, severity: "warning", fatal: false });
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
