import fs from "node:fs";
import path from "node:path";
import type { Diagnostic } from "../core/diagnostic.ts";
import { BOOT_SCRIPT, HEAD_SEAM, isPrivate, toAddress } from "../core/paths.ts";
import type { Level } from "../core/tree.ts";
import { hashName } from "../core/wire.ts";
import type { App } from "./app.ts";
import { toDiagnostic } from "./errors.ts";
import { type FoundIncludes, findIncludes } from "./includes.ts";
import { Markup, startTag, type Tag } from "./markup.ts";
import { addressOf, isInTree, locate, missing, type Scope } from "./references.ts";
import { scan } from "./scan.ts";
import { addInlineScript, addModuleTag, assertFewScripts, readClassicScript, type ScriptUse } from "./script-tags.ts";
import { BASE_STAND_IN, ROOT_STAND_IN } from "./stand-ins.ts";
import { readStyleTag } from "./styles.ts";
import { readSource } from "./text.ts";
import { importsOf, utilitiesNamedIn } from "./utilities.ts";

export const HEAD_MARK = "<!--seamwork:head-->";
export const END_MARK = "<!--seamwork:end-->";

export interface PageSource {
  path: string;
  markup: Markup;
  maxLayer: Level;
  problems: Diagnostic[];
}

/** The browser runs a page's scripts from their own tags. */
export interface Page extends FoundIncludes, ScriptUse {
  path: string;
  maxLayer: Level;
  /** With stand-ins for its addresses, and the marks above. */
  html: string;
  /** The keys of the styles that its own links hold, which no component needs to add again. */
  linkedStyles: string[];
  /** Its own import map, which the page's one map must take in. */
  importMap: { imports?: object };
  /** Classic scripts beside it, which Vite does not publish: locations by path. */
  extraFiles: Map<string, string>;
  problems: Diagnostic[];
}

/** The file, within a version, that runs a script as an ordinary module. */
export function entryFile(scriptPath: string): string {
  return /\.html#[\w-]+\.js$/.test(scriptPath) ? `inline/${hashName(scriptPath)}.js` : scriptPath.slice(1);
}

export function readPages(app: App): PageSource[] {
  return [...app.pages].map(([page, location]) => {
    const problems: Diagnostic[] = [];
    const markup = parsePage(readSource(location, page, problems), page, problems);
    const meta = markup.tags.find((tag) => tag.name === "meta" && tag.attributes.get("name") === "space-max-layer");
    const content = meta ? (meta.attributes.get("content")?.trim() ?? "") : "2";
    if (/^\d+$/.test(content)) return { path: page, markup, maxLayer: Math.min(Number(content), 2) as Level, problems };

    const message = `gets only the first-party layer: space-max-layer must be 0, 1 or 2, and is "${content}".`;
    problems.push({ severity: "error", file: page, line: meta?.line, message });
    return { path: page, markup, maxLayer: 0, problems };
  });
}

function parsePage(source: string, page: string, problems: Diagnostic[]): Markup {
  try {
    const markup = new Markup(source, true);
    assertFewScripts(markup);
    return markup;
  } catch (error) {
    problems.push(toDiagnostic(page, "is sent empty", error));
    return new Markup("", true);
  }
}

export function analyzePage(scope: Scope, { path: owner, markup, maxLayer, problems }: PageSource): Page {
  const page: Page = {
    ...findIncludes(scope, markup, owner),
    path: owner,
    maxLayer,
    html: "",
    scripts: [],
    inline: [],
    classic: [],
    linkedStyles: [],
    importMap: {},
    extraFiles: new Map(),
    problems,
  };
  if (scope.tree.seams.has(HEAD_SEAM)) page.seams.unshift(HEAD_SEAM);

  for (const tag of markup.tags) {
    if (tag.name === "script") takeScript(scope, page, tag);
    else if (tag.isStylesheetLink) takeStylesheet(scope, page, tag);
    tag.rewriteAddresses((reference) => standInFor(scope, page, reference, tag.line));
  }

  const utilities = utilitiesNamedIn(markup.edited.original);
  const utilityScript = utilities.length > 0 && addInlineScript(scope, page, importsOf(utilities), owner, 1);
  const opening = utilityScript ? scriptTag(utilityScript, new Map([["type", "module"]])) : "";
  placeMarks(markup, HEAD_MARK + opening);
  page.html = markup.edited.toString();
  return page;
}

function placeMarks(markup: Markup, head: string): void {
  const find = (name: string): Tag | undefined => markup.tags.find((tag) => tag.name === name);
  const charset = markup.tags.find((tag) => tag.name === "meta" && tag.attributes.has("charset"));
  // The page is sent as UTF-8, and must say so within its first 1,024 bytes.
  charset?.replace("");
  const start = (find("head") ?? find("html"))?.place.startTag?.endOffset ?? markup.doctypeEnd;
  markup.edited.appendLeft(start, `<meta charset="utf-8">${head}`);

  const bodyEnd = find("body")?.place.endTag?.startOffset;
  if (bodyEnd === undefined) markup.edited.append(END_MARK);
  else markup.edited.appendLeft(bodyEnd, END_MARK);
}

function scriptTag(script: string, attributes: Map<string, string>): string {
  attributes.set("src", ROOT_STAND_IN + toAddress(entryFile(script))).delete("integrity");
  return `${startTag("script", attributes)}</script>`;
}

function takeScript(scope: Scope, page: Page, tag: Tag): void {
  const src = tag.attributes.get("src");
  const target = src === undefined ? undefined : locate(scope, src, page.path);

  if (tag.attributes.get("type") === "importmap") takeImportMap(page, tag);
  else if (target?.path === BOOT_SCRIPT) tag.replace("");
  else if (src !== undefined && (!target || scope.app.publicFiles.has(target.path))) return;
  else if (tag.scriptKind === "module") {
    tag.replace(scriptTag(addModuleTag(scope, page, tag, page.path), new Map(tag.attributes)));
  } else if (target?.file) {
    const script = readClassicScript(scope, target.file, page.path);
    page.classic.push(script);
    tag.setAttribute("src", ROOT_STAND_IN + toAddress(script.name));
  } else if (target) {
    const name = target.path.slice(1);
    // On Windows a backslash would lead past the rules on private files, and out of the app.
    const isPublic = !isPrivate(name) && !name.includes("\\");
    const isThere = !isInTree(target) && isPublic && fs.existsSync(path.join(scope.app.root, name));
    const [file] = isThere ? scan(scope.app.root, name, page.problems) : [];
    if (file?.source === target.path) page.extraFiles.set(target.path, file.location);
    tag.setAttribute("src", addressOf(target, BASE_STAND_IN));
  }
}

function takeImportMap(page: Page, tag: Tag): void {
  try {
    page.importMap = { ...JSON.parse(tag.text) };
  } catch {
    page.problems.push({
      severity: "error",
      file: page.path,
      line: tag.line,
      message: "has an import map that is not JSON.",
    });
  }
  tag.replace("");
}

function takeStylesheet(scope: Scope, page: Page, tag: Tag): void {
  const href = tag.attributes.get("href") ?? "";
  const target = locate(scope, href, page.path);
  if (!target || scope.app.publicFiles.has(target.path)) return;
  if (isInTree(target)) {
    const { styles, problems } = readStyleTag(scope, tag, page.path, 0);
    page.linkedStyles.push(...styles.keys());
    page.problems.push(...problems);
  } else if (!fs.existsSync(path.join(scope.app.root, target.path))) {
    page.problems.push(missing(scope, target, page.path, tag.line, "links"));
  }
}

/** Keeps Vite away from the tree, whose files it would take from the wrong layer, and from private files. */
function standInFor(scope: Scope, page: Page, reference: string, line: number): string | undefined {
  const target = locate(scope, reference, page.path);
  if (!target) return undefined;
  if (isPrivate(target.path.slice(1))) {
    const message = `refers to ${target.path}, but dotfiles, tests and the config are never published.`;
    page.problems.push({ severity: "warning", file: page.path, line, message });
  } else if (!isInTree(target)) return undefined;
  return addressOf(target, target.file && target.path.endsWith(".css") ? ROOT_STAND_IN : BASE_STAND_IN);
}
