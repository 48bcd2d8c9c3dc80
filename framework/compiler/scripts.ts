import { groupBy, reach, remember } from "../core/collections.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import { BOOT_SCRIPT, isScript, toAddress } from "../core/paths.ts";
import type { TreeFile } from "../core/tree.ts";
import { hashName } from "../core/wire.ts";
import type { Tag } from "./markup.ts";
import { locate, type Scope } from "./references.ts";
import { analyzeScript, findSyntaxError, type Script, type ScriptSource } from "./script.ts";
import { readSource } from "./text.ts";

/** Every script of a tree: its files, and those written inside its pages and components. */
export class Scripts {
  readonly modules = new Map<string, Script>();
  /** The code of classic scripts, by file name within the version. */
  readonly classic = new Map<string, string>();
  readonly diagnostics: Diagnostic[] = [];
  /** The scripts that something is known to run as a module. */
  readonly #wanted = new Set<string>();
  readonly #scope: Scope;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** Registers a `<script type="module">`, and gives its path. One with no file of the tree gets a stand-in. */
  addModuleTag(tag: Tag, owner: string): string {
    const src = tag.attributes.get("src");
    const target = src === undefined ? undefined : locate(this.#scope, src, owner);
    if (target?.file && isScript(target.file.source)) {
      this.#wanted.add(target.path);
      return target.path;
    }
    const text = src === undefined ? tag.text : `import ${JSON.stringify(target ? toAddress(target.path) : src)};`;
    return this.addInline(text, owner, tag.textLine, String(tag.place.startOffset));
  }

  addInline(text: string, owner: string, line: number, name: string): string {
    const source = inlineSource(text, owner, line, name);
    this.modules.set(source.path, analyzeScript(this.#scope, source));
    this.#wanted.add(source.path);
    return source.path;
  }

  /** Registers a classic script, which is copied as it is, and gives its file name within the version. */
  addClassic(origin: TreeFile | Tag, owner: string): string {
    const isFile = "location" in origin;
    const name = isFile ? origin.path.slice(1) : `classic/${hashName(owner + origin.text)}.js`;
    remember(this.classic, name, () => {
      const source = isFile ? this.#read(origin) : inlineSource(origin.text, owner, origin.textLine, "classic");
      const problem = findSyntaxError({ ...source, isTypeScript: false }, "script");
      if (problem) this.diagnostics.push(problem);
      return source.text;
    });
    return name;
  }

  /** Whether its stable address gives it as written, for a `<script>` or a classic worker made at run time. */
  isServedAsWritten(script: Script): boolean {
    return this.classic.has(script.path.slice(1)) || (script.isPlain && !this.#wanted.has(script.path));
  }

  /** Reads the tree's script files. Call it once, after every tag has been registered. */
  finish(): void {
    for (const file of this.#scope.tree.files.values()) {
      if (isScript(file.source)) this.modules.set(file.path, analyzeScript(this.#scope, this.#read(file)));
    }
    for (const hooks of this.#scope.tree.hooks.values()) for (const hook of hooks) this.#noteHook(hook.path);
    for (const script of this.modules.values()) for (const path of script.imports) this.#wanted.add(path);

    for (const script of this.modules.values()) {
      if (this.#isOnlyClassic(script)) {
        this.classic.set(script.path.slice(1), script.text);
        this.modules.delete(script.path);
      } else this.diagnostics.push(...(script.problem ? [script.problem] : []), ...script.warnings);
    }
    this.#spreadProblems();
  }

  /** A script whose import cannot run cannot run either, and for the same reason. */
  #spreadProblems(): void {
    const scripts = [...this.modules.values()];
    const edges = scripts.flatMap((importer) => importer.imports.map((path) => ({ importer, path })));
    const importersByPath = groupBy(edges, (edge) => edge.path);
    reach(
      scripts.filter((script) => script.problem),
      (broken) =>
        (importersByPath.get(broken.path) ?? []).map(({ importer }) => {
          importer.problem ??= broken.problem;
          return importer;
        }),
    );
  }

  #isOnlyClassic(script: Script): boolean {
    if (this.#wanted.has(script.path)) return false;
    const isSloppy = script.problem && !script.isTypeScript && !findSyntaxError(script, "script");
    return this.classic.has(script.path.slice(1)) || Boolean(isSloppy);
  }

  #noteHook(path: string): void {
    this.#wanted.add(path);
    const script = this.modules.get(path) as Script;
    if (script.hasDefault || script.problem) return;
    const message = "never runs as a hook: it has no default export. Add `export default (call) => {}`.";
    script.warnings.push({ severity: "warning", file: script.name, line: 1, message });
  }

  #read({ path, source, location }: TreeFile): ScriptSource {
    // The page has run the boot script by the time that anything imports it.
    const text = path === BOOT_SCRIPT ? "export {};" : readSource(location, source, this.diagnostics);
    return { path, owner: path, name: source, text, isTypeScript: source.endsWith(".ts") };
  }
}

/** Blank lines in front keep an inline script's line numbers those of its file. */
function inlineSource(text: string, owner: string, line: number, name: string): ScriptSource {
  return { path: `${owner}#${name}.js`, owner, name: owner, text: "\n".repeat(line - 1) + text, isTypeScript: false };
}
