import type { Diagnostic } from "../core/diagnostic.ts";
import { toOrder } from "../core/order.ts";
import { toAddress } from "../core/paths.ts";
import type { TreeFile } from "../core/tree.ts";
import { CLASSIC_ATTRIBUTE } from "../core/wire.ts";
import { type FoundIncludes, findIncludes } from "./includes.ts";
import { Markup, startTag, type Tag } from "./markup.ts";
import { locate, relocate, type Scope } from "./references.ts";
import type { Scripts } from "./scripts.ts";
import type { Styles, StyleUse } from "./styles.ts";
import { readSource } from "./text.ts";
import { utilitiesNamedIn } from "./utilities.ts";

/** A scope, with the collections that reading a page or component adds to. */
export interface Collector extends Scope {
  scripts: Scripts;
  styles: Styles;
}

export interface Component extends FoundIncludes {
  path: string;
  /** The markup alone: its styles and module scripts are lifted out. */
  html: string;
  order: number | undefined;
  styles: string[];
  scripts: string[];
  classic: string[] | undefined;
  /** Reported in the page as well, when the component mounts. */
  problems: Diagnostic[];
}

export function analyzeComponent(collector: Collector, file: TreeFile): Component {
  const { path } = file;
  const problems: Diagnostic[] = [];
  const source = readSource(file.location, path, problems);
  const markup = new Markup(source);
  const component: Component = {
    ...findIncludes(collector, markup, path),
    path,
    html: "",
    order: markup.tags.map((tag) => toOrder(tag.attributes.get("data-order"))).find((order) => order !== undefined),
    styles: [],
    scripts: utilitiesNamedIn(source),
    classic: undefined,
    problems,
  };

  if (markup.isDocument) unwrapDocument(markup, path);
  for (const tag of markup.tags) {
    if (tag.scriptKind === "module") {
      component.scripts.push(collector.scripts.addModuleTag(tag, path));
      tag.replace("");
    } else if (tag.scriptKind === "classic") markClassic(collector, component, tag);
    else liftStyle(collector, component, tag);
    tag.rewriteAddresses((reference) => relocate(collector, reference, path));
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

function liftStyle({ styles }: Collector, component: Component, tag: Tag): void {
  if (tag.name !== "style" && !tag.isStylesheetLink) return;
  const attributes = [...tag.attributes];
  // One that Alpine controls has to stay where Alpine finds it.
  const isLive = attributes.some(([name]) => /^(x-|:)/.test(name)) || tag.isWithin(({ name }) => name === "template");
  const use: StyleUse = tag.isStylesheetLink
    ? styles.link(tag.attributes.get("href") ?? "", attributes, component.path, tag.line)
    : styles.inline(tag.text, attributes, component.path, tag.textLine);

  component.problems.push(...use.problems);
  if (isLive) return;
  component.styles.push(...use.keys);
  tag.replace("");
}

function markClassic(collector: Collector, component: Component, tag: Tag): void {
  const { path } = component;
  if (tag.isWithin(({ name }) => name === "template")) {
    const message = "has a classic script inside a <template>, where it never runs. Use x-init, or a component.";
    component.problems.push({ severity: "warning", file: path, line: tag.line, message });
    return;
  }

  const attributes = new Map(tag.attributes);
  const src = attributes.get("src");
  const origin = src === undefined ? tag : locate(collector, src, path)?.file;
  component.classic ??= [];
  if (origin) {
    const name = collector.scripts.addClassic(origin, path);
    component.classic.push(toAddress(name));
    component.scripts.push(...utilitiesNamedIn(collector.scripts.classic.get(name) ?? ""));
    attributes.delete("src");
    attributes.set(CLASSIC_ATTRIBUTE, toAddress(name));
  } else {
    attributes.set("src", relocate(collector, src ?? "", path) ?? src ?? "").set(CLASSIC_ATTRIBUTE, "");
  }
  tag.replace(`${startTag("script", attributes)}</script>`);
}
