// Makes of a script, and the files that it imports, what a plain Node runs: no types, whole file names in imports,
// and `require` beside `import`. It reads no file, so a script cannot make it read one of the host's.
import path from "node:path";
import type { RolldownError } from "rolldown";
import { type ESTree, parseSync, transformSync, Visitor } from "rolldown/utils";
import { lineAt } from "../../compiler/text.ts";
import { languageOf, NODE_ENDING } from "../../core/skill-scripts.ts";

export interface Sources {
  entry: string;
  /** Each script and JSON file of the skill, by name. A JSON file's text is not needed. */
  texts: Map<string, string>;
}

/** The file to run, and all that must be added or replaced. */
export type Translation = Sources;

const ENDINGS = ["", ".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".json", "/index.ts", "/index.js"];

/** Only where a module uses one that it has not declared. */
const COMMON_JS = {
  require: "import.meta.require",
  module: "import.meta.module",
  __filename: "import.meta.filename",
  __dirname: "import.meta.dirname",
};
const PROVIDE = [
  'import.meta.require = process.getBuiltinModule("node:module").createRequire(import.meta.url);',
  "import.meta.module = { exports: {} };",
  "if (process.argv[1] === import.meta.filename) import.meta.require.main = import.meta.module;",
].join(" ");

interface Import {
  source: ESTree.StringLiteral;
  /** Whether it is a declaration that does not say what type of file it wants. */
  isBare: boolean;
}

function importsOf(program: ESTree.Program): Import[] {
  const imports: Import[] = [];
  function add(source: ESTree.Node | null | undefined, isBare = false): void {
    if (source?.type === "Literal" && typeof source.value === "string" && /^\.\.?(\/|$)/.test(source.value)) {
      imports.push({ source: source as ESTree.StringLiteral, isBare });
    }
  }
  new Visitor({
    ImportDeclaration: ({ source, attributes }) => add(source, attributes.length === 0),
    ExportNamedDeclaration: ({ source }) => add(source),
    ExportAllDeclaration: ({ source }) => add(source),
    ImportExpression: ({ source }) => add(source),
    TSExternalModuleReference: ({ expression }) => add(expression),
    CallExpression({ callee, arguments: [first] }) {
      if (callee.type === "Identifier" && callee.name === "require") add(first);
    },
  }).visit(program);
  return imports.sort((a, b) => a.source.start - b.source.start);
}

/** `import a = require("a")` as `const a = require("a")`, with every offset as it was. */
function withPlainRequires(text: string, { body }: ESTree.Program): string {
  const found = body.filter(
    (node) =>
      node.type === "TSImportEqualsDeclaration" &&
      node.moduleReference.type === "TSExternalModuleReference" &&
      node.importKind !== "type",
  );
  return found.reduce((all, { start }) => `${all.slice(0, start)}const ${all.slice(start + "import".length)}`, text);
}

/** A file that fails when it is loaded, and so harms only the scripts that load it. */
function failing(name: string, line: number, reason: string): string {
  return `console.error(${JSON.stringify(`${name}:${line}: SyntaxError: ${reason}`)}); process.exit(1);`;
}

export function translate({ entry, texts }: Sources): Translation {
  const written = new Map<string, string>();
  const newNames = new Map<string, string>();

  function resolve(importer: string, specifier: string): string | undefined {
    const stem = path.posix.join(path.posix.dirname(importer), specifier);
    // TypeScript names a file by what it will become.
    const candidates = [...ENDINGS.map((ending) => stem + ending), stem.replace(/js$/, "ts")];
    return candidates.map(path.posix.normalize).find((name) => texts.has(name));
  }

  function withImportsNamed(name: string, text: string, program: ESTree.Program): string {
    let result = "";
    let copied = 0;
    for (const { source, isBare } of importsOf(program)) {
      const target = resolve(name, source.value);
      if (!target) continue;
      const isJson = target.endsWith(".json");
      const relative = path.posix.relative(`/${path.posix.dirname(name)}`, `/${isJson ? target : visit(target)}`);
      const attributes = isJson && isBare ? ' with { type: "json" }' : "";
      result += text.slice(copied, source.start) + JSON.stringify(`./${relative}`) + attributes;
      copied = source.end;
    }
    return result + text.slice(copied);
  }

  /** Gives the name under which it runs. */
  function visit(name: string): string {
    if (newNames.has(name)) return newNames.get(name) as string;
    const isTypeScript = languageOf(name) === "typescript";
    const lang = isTypeScript ? "ts" : "js";
    const original = texts.get(name) as string;
    const { program, module, errors } = parseSync(`script.${lang}`, original, { sourceType: "unambiguous" });
    const isModule = module.hasModuleSyntax || /\.m[jt]s$/i.test(name);
    const newName = NODE_ENDING.test(name) ? name : `${name}.${isModule ? "mjs" : "cjs"}`;
    newNames.set(name, newName);

    const error = errors.find(({ message }) => isModule || !message.includes("'return' statement"));
    if (error) {
      // Node tells what is wrong with its own kind of file by itself.
      if (newName !== name)
        written.set(newName, failing(name, lineAt(original, error.labels[0]?.start ?? 0), error.message));
      return newName;
    }
    const text = withImportsNamed(name, withPlainRequires(original, program), program);
    const isMixed = isModule && Object.keys(COMMON_JS).some((word) => text.includes(word));
    written.set(newName, isTypeScript || isMixed ? compile(name, text, lang, isModule) : text);
    return newName;
  }

  return { entry: visit(entry), texts: written };
}

function compile(name: string, text: string, lang: "ts" | "js", isModule: boolean): string {
  const source = isModule ? text.replace(/^(#!.*\n)?/, `$1${PROVIDE} `) : text;
  const { code, map, errors } = transformSync(path.posix.basename(name), source, {
    lang,
    sourceType: isModule ? "module" : "commonjs",
    define: isModule ? COMMON_JS : {},
    tsconfig: false,
    sourcemap: true,
  });
  if (errors[0]) return failing(name, (errors[0] as RolldownError).loc?.line ?? 1, errors[0].message);
  const address = `data:application/json;base64,${Buffer.from(JSON.stringify({ ...map, sourcesContent: [text] })).toString("base64")}`;
  return `${code}\n//# sourceMappingURL=${address}\n`;
}
