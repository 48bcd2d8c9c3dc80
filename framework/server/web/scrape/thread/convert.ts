// From a reply's bytes to what a model reads.
import { decodeText } from "./charset.ts";
import { parseDocument, resolveLinks } from "./document.ts";
import { mainContentOf } from "./main-content.ts";
import { toMarkdown } from "./markdown.ts";

const HTML = /^(text\/html|application\/xhtml\+xml)$/;
const TEXT = /^text\/|[/+-](json|ndjson|jsonl|xml|yaml|toml|csv|javascript)$/;
const UNKNOWN = /^(application\/octet-stream)?$/;

export interface Reply {
  url: string;
  contentType: string;
  bytes: Uint8Array;
  isWhole: boolean;
}

export interface Content {
  title: string;
  markdown: string;
  /** Of the whole page, each once and without its fragment. */
  links: string[];
}

/** `undefined` for a reply that is no text. */
export function convert({ url, contentType, bytes, isWhole }: Reply): Content | undefined {
  const type = contentType
    .replace(/[;,].*/, "")
    .trim()
    .toLowerCase();
  const isUnknown = UNKNOWN.test(type);
  if (!isUnknown && !HTML.test(type) && !TEXT.test(type)) return undefined;
  const text = decodeText(bytes, contentType);
  if (isUnknown && (text.includes("\0") || text.startsWith("%PDF-"))) return undefined;
  const isHtml =
    HTML.test(type) || (isUnknown && /^\s*<(!doctype html|!--|html|head|body|title|h1|div|p)\b/i.test(text));
  if (!isHtml) return { title: "", markdown: text, links: [] };

  const document = parseDocument(text);
  const title = (document.querySelector("title") ?? document.querySelector("h1"))?.textContent ?? "";
  const links = resolveLinks(document, url);
  return {
    title: title.replace(/\s+/g, " ").trim(),
    markdown: toMarkdown(isWhole ? document.body : mainContentOf(document)),
    links,
  };
}
