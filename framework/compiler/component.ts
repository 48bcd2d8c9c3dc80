import type { Diagnostic } from "../core/diagnostic.ts";
import { toOrder } from "../core/order.ts";
import { toAddress } from "../core/paths.ts";
import type { TreeFile } from "../core/tree.ts";
import { CLASSIC_ATTRIBUTE } from "../core/wire.ts";
import { toDiagnostic } from "./errors.ts";
import { type Gate, readGate } from "./gate.ts";
import { type FoundIncludes, findIncludes } from "./includes.ts";
import { Markup, startTag, type Tag } from "./markup.ts";
import { locate, pinSheet, relocate, type Scope } from "./references.ts";
import { addModuleTag, assertFewScripts, readClassicScript, type ScriptUse } from "./script-tags.ts";
import { readStyleTag, type StyleUse } from "./styles.ts";
import { readSource } from "./text.ts";
import { utilitiesNamedIn } from "./utilities.ts";

/** Its `problems` are reported in the page as well, when it mounts. */
export interface Component extends FoundIncludes, ScriptUse, StyleUse {
  path: string;
  /** The markup alone: its styles and module scripts are lifted out. */
  html: string;
  order: number | undefined;
  /** It applies only where the file fills a seam. */
  gate: Gate | undefined;
  /** How many module scripts come before its first classic one. `undefined` where it has none of those. */
  early: number | undefined;
}

export function readComponent(scope: Scope, file: TreeFile): Component {
  return scope.memo.get(file.path, file.location, () => {
    const problems: Diagnostic[] = [];
    try {
      return analyze(scope, file.path, readSource(file.location, file.path, problems), problems);
    } catch (error) {
      return analyze(scope, file.path, "", [toDiagnostic(file.path, "is not shown", error)]);
    }
  });
}

function analyze(scope: Scope, path: string, source: string, problems: Diagnostic[]): Component {
  const markup = new Markup(source);
  assertFewScripts(markup);
  const component: Component = {
    ...findIncludes(scope, markup, path),
    path,
    html: "",
    order: markup.tags.map((tag) => toOrder(tag.attributes.get("data-order"))).find((order) => order !== undefined),
    gate: readGate(markup, path),
    styles: new Map(),
    scripts: utilitiesNamedIn(source),
    inline: [],
    classic: [],
    early: undefined,
    problems,
  };

  if (markup.isDocument) unwrapDocument(markup, path);
  for (const tag of markup.tags) {
    if (tag.scriptKind === "module") {
      addModuleTag(scope, component, tag, path);
      tag.replace("");
    } else if (tag.scriptKind === "classic") markClassic(scope, component, tag);
    else if (tag.name === "noscript") tag.replace("");
    else if (tag.name === "style" || tag.isStylesheetLink) liftStyle(scope, component, tag);
    tag.rewriteAddresses((reference) => pinSheet(scope, reference, path) ?? relocate(scope, reference, path));
  }
  component.html = markup.edited.toString().trim();
  return component;
}

/** Leaves what a whole document shows. Its title is for when it is opened by itself, unless it goes into the head. */
function unwrapDocument(markup: Markup, path: string): void {
  if (markup.doctypeEnd > 0) markup.edited.remove(0, markup.doctypeEnd);
  const mayBeInHead = path.includes("/ext/html/");
  for (const tag of markup.tags) {
    const isInHead = tag.parent?.name === "head";
    const isAboutDocument =
      tag.name === "base" || tag.attributes.has("charset") || (tag.name === "title" && !mayBeInHead);
    const hasDirectives = [...tag.attributes.keys()].some((name) => /^(x-|:|@)/.test(name));

    if (tag.name === "body" && hasDirectives) {
      tag.replaceTags(startTag("div", new Map([["style", "display: contents"], ...tag.attributes])), "</div>");
    } else if (["html", "head", "body"].includes(tag.name)) tag.replaceTags("", "");
    else if (isInHead && isAboutDocument && tag.name !== "script") tag.replace("");
  }
}

function liftStyle(scope: Scope, component: Component, tag: Tag): void {
  const { styles, problems } = readStyleTag(scope, tag, component.path, component.styles.size);
  component.problems.push(...problems);
  // One that Alpine controls has to stay where Alpine finds it.
  const hasDirective = [...tag.attributes.keys()].some((name) => /^(x-|:)/.test(name));
  if (hasDirective || tag.isWithin(({ name }) => name === "template")) return;
  for (const [key, style] of styles) component.styles.set(key, style);
  tag.replace("");
}

function markClassic(scope: Scope, component: Component, tag: Tag): void {
  const { path } = component;
  if (tag.isWithin(({ name }) => name === "template")) {
    const message = "has a classic script inside a <template>, where it never runs. Use x-init, or a component.";
    component.problems.push({ severity: "warning", file: path, line: tag.line, message });
    return;
  }

  const attributes = new Map(tag.attributes);
  const src = attributes.get("src");
  const origin = src === undefined ? tag : locate(scope, src, path)?.file;
  component.early ??= component.scripts.length;
  if (origin) {
    const script = readClassicScript(scope, origin, path);
    component.classic.push(script);
    const utilities = utilitiesNamedIn(script.code);
    component.scripts.unshift(...utilities);
    component.early += utilities.length;
    attributes.delete("src");
    attributes.set(CLASSIC_ATTRIBUTE, toAddress(script.name));
  } else {
    attributes.set("src", relocate(scope, src ?? "", path) ?? src ?? "").set(CLASSIC_ATTRIBUTE, "");
  }
  tag.replace(`${startTag("script", attributes)}</script>`);
}
