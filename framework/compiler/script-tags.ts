import type { Diagnostic } from "../core/diagnostic.ts";
import { isScript, toAddress } from "../core/paths.ts";
import type { TreeFile } from "../core/tree.ts";
import { hashName } from "../core/wire.ts";
import { Unreadable } from "./errors.ts";
import type { Markup, Tag } from "./markup.ts";
import { locate, type Scope } from "./references.ts";
import { analyzeScript, type Script } from "./script.ts";
import { findSyntaxError } from "./syntax.ts";
import { padded, readSource } from "./text.ts";

/** Each is padded to its line in the file, so their total size grows with the square of their number. */
const MAX_SCRIPTS = 500;

/** A script that is copied as it is. */
export interface ClassicScript {
  /** Its file name within the version. */
  name: string;
  /** The file that it is written in. */
  file: string;
  code: string;
  problems: Diagnostic[];
}

/** The scripts that a page or component runs. */
export interface ScriptUse {
  /** The paths of its module scripts, in order. */
  scripts: string[];
  /** Those of them that are written in it. */
  inline: Script[];
  classic: ClassicScript[];
}

export function assertFewScripts({ tags }: Markup): void {
  const excess = tags.filter((tag) => tag.scriptKind && !tag.attributes.has("src"))[MAX_SCRIPTS];
  if (excess) throw new Unreadable(`it has more than ${MAX_SCRIPTS} inline scripts`, excess.line);
}

/** Named by its text, so that an edit to the markup around it does not run it again. */
export function addInlineScript(scope: Scope, use: ScriptUse, text: string, owner: string, line: number): string {
  const path = `${owner}#${hashName(text)}.js`;
  use.inline.push(analyzeScript(scope, { path, owner, name: owner, text: padded(text, line), isTypeScript: false }));
  use.scripts.push(path);
  return path;
}

/** Gives the script's path. A `src` that is no script of the tree gets an inline script that imports it. */
export function addModuleTag(scope: Scope, use: ScriptUse, tag: Tag, owner: string): string {
  const src = tag.attributes.get("src");
  const target = src === undefined ? undefined : locate(scope, src, owner);
  if (target?.file && isScript(target.file.source)) {
    use.scripts.push(target.path);
    return target.path;
  }
  const text = src === undefined ? tag.text : `import ${JSON.stringify(target ? toAddress(target.path) : src)};`;
  return addInlineScript(scope, use, text, owner, tag.textLine);
}

export function readClassicScript(scope: Scope, origin: TreeFile | Tag, owner: string): ClassicScript {
  if (!("location" in origin)) {
    return checked(`classic/${hashName(owner + origin.text)}.js`, padded(origin.text, origin.textLine), owner, []);
  }
  return scope.memo.get(`classic ${origin.path}`, origin.location, () => {
    const problems: Diagnostic[] = [];
    return checked(origin.path.slice(1), readSource(origin.location, origin.source, problems), origin.source, problems);
  });
}

function checked(name: string, code: string, file: string, problems: Diagnostic[]): ClassicScript {
  const source = { name: file, text: code, isTypeScript: false };
  const error = findSyntaxError(source, "script");
  if (error && !findSyntaxError(source, "module")) error.message += ' Give its <script> type="module".';
  return { name, file, code, problems: error ? [...problems, error] : problems };
}
