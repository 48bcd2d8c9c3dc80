import { parseHTML } from "linkedom";
import { defaultTreeAdapter, parse, serialize } from "parse5";

/** Parsing slows with the square of the depth, and the steps after it recurse. */
const MAX_DEPTH = 256;
const NESTING_TAG = /<\/?(?!(?:a|base|br|h[1-6]|img|p|script|style|title)[\s/>])[a-z][^<>]*>/gi;
const NEVER_SHOWN =
  "script, style, template, svg, canvas, iframe, select, dialog:not([open]), [aria-hidden=true], " +
  '[hidden]:not([hidden=until-found]), [style*="display:none"], [style*="display: none"]';

class TooDeep extends Error {}

/** The page as a browser without scripts has it, less what that does not show. */
export function parseDocument(html: string): Document {
  const { document } = parseHTML(wellFormed(html));
  // The body itself stays, since some pages hide it until a script has run.
  for (const element of document.body.querySelectorAll(NEVER_SHOWN)) element.remove();
  return document;
}

/** linkedom does not add the tags that HTML lets an author leave out. */
function wellFormed(html: string): string {
  try {
    return reserialize(html);
  } catch (error) {
    if (!(error instanceof TooDeep)) throw error;
    return reserialize(html.replace(NESTING_TAG, " "));
  }
}

function reserialize(html: string): string {
  let depth = 0;
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPush() {
      if (++depth > MAX_DEPTH) throw new TooDeep(`The page nests its elements more than ${MAX_DEPTH} deep.`);
    },
    onItemPop() {
      depth--;
    },
  };
  return serialize(parse(html, { treeAdapter, scriptingEnabled: false }), { scriptingEnabled: false });
}

/** Makes the addresses of links and images absolute, drops those that lead nowhere, and gives the links to follow. */
export function resolveLinks(document: Document, url: string): string[] {
  const base = URL.parse(document.querySelector("base[href]")?.getAttribute("href") ?? "", url)?.href ?? url;
  const links = new Set<string>();
  for (const element of document.querySelectorAll("a[href], img[src]")) {
    const attribute = element.localName === "a" ? "href" : "src";
    const target = URL.parse(element.getAttribute(attribute) ?? "", base);
    if (!target || !/^(https?|mailto|tel):$/.test(target.protocol)) {
      element.removeAttribute(attribute);
      continue;
    }
    element.setAttribute(attribute, target.href);
    target.hash = "";
    if (attribute === "href" && target.protocol.startsWith("http")) links.add(target.href);
  }
  return [...links];
}
