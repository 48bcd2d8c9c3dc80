import MagicString from "magic-string";
import { type DefaultTreeAdapterTypes as Ast, defaultTreeAdapter, parse, parseFragment, type Token } from "parse5";
import { rewriteCss } from "./css.ts";
import { Unreadable } from "./errors.ts";

/** The parser's time grows with the square of the depth. Browsers stop nesting at 512. */
const MAX_DEPTH = 2000;
const WHOLE_DOCUMENT = /^(?:\s|<!--(?:(?!-->).)*-->)*<(?:!doctype|html|head|body)[\s>]/is;
const CLASSIC_TYPE = /^((text|application)\/(x-)?(java|ecma)script)?$/;
const ADDRESS_ATTRIBUTES: Record<string, string[]> = {
  link: ["href"],
  use: ["href", "xlink:href"],
  image: ["href", "xlink:href"],
  object: ["data"],
  video: ["src", "poster"],
  script: [],
};

/** An element that the source spells out, and the edits that can be made to it. */
export class Tag {
  readonly name: string;
  readonly attributes: Map<string, string>;
  readonly parent: Tag | undefined;
  readonly place: Token.ElementLocation;
  readonly #node: Ast.Element;
  readonly #edited: MagicString;
  #isGone = false;

  constructor(node: Ast.Element, place: Token.ElementLocation, parent: Tag | undefined, edited: MagicString) {
    this.name = node.tagName;
    this.attributes = new Map(
      node.attrs.map(({ prefix, name, value }) => [prefix ? `${prefix}:${name}` : name, value]),
    );
    this.parent = parent;
    this.place = place;
    this.#node = node;
    this.#edited = edited;
  }

  get line(): number {
    return this.place.startLine;
  }

  get text(): string {
    return this.#node.childNodes.map((child) => ("value" in child ? child.value : "")).join("");
  }

  /** The line on which `text` begins. */
  get textLine(): number {
    return this.place.startTag?.endLine ?? this.line;
  }

  /** `undefined` for anything that the browser would not run, such as a block of JSON. */
  get scriptKind(): "module" | "classic" | undefined {
    const type = this.attributes.get("type")?.trim().toLowerCase() ?? "";
    if (this.name !== "script" || this.attributes.has("nomodule")) return undefined;
    if (type === "module") return "module";
    return CLASSIC_TYPE.test(type) ? "classic" : undefined;
  }

  get isStylesheetLink(): boolean {
    const relations = this.attributes.get("rel")?.toLowerCase().split(/\s+/) ?? [];
    return this.name === "link" && relations.includes("stylesheet") && this.attributes.has("href");
  }

  get isSelfClosed(): boolean {
    return this.#edited.original.startsWith("/>", (this.place.startTag?.endOffset ?? 0) - 2) && !this.place.endTag;
  }

  isWithin(test: (ancestor: Tag) => boolean): boolean {
    return this.parent !== undefined && (test(this.parent) || this.parent.isWithin(test));
  }

  isBound(attribute: string): boolean {
    return this.attributes.has(`:${attribute}`) || this.attributes.has(`x-bind:${attribute}`);
  }

  setAttribute(name: string, value: string): void {
    const place = this.place.attrs?.[name];
    if (place) this.#edited.update(place.startOffset, place.endOffset, formatAttribute(name, value));
  }

  replace(html: string): void {
    this.#isGone = true;
    // An element that is still open at the end of the file has no end of its own.
    const ends = [this.place, this.place.startTag, this.#node.childNodes.at(-1)?.sourceCodeLocation];
    this.#edited.overwrite(this.place.startOffset, Math.max(...ends.map((place) => place?.endOffset ?? 0)), html);
  }

  /** Replaces the start and end tags, and keeps what is between. */
  replaceTags(start: string, end: string): void {
    const { startTag, endTag } = this.place;
    if (startTag) this.#edited.overwrite(startTag.startOffset, startTag.endOffset, start);
    if (endTag) this.#edited.overwrite(endTag.startOffset, endTag.endOffset, end);
  }

  /** Passes every address that the element holds through `replace`. */
  rewriteAddresses(replace: (reference: string) => string | undefined): void {
    if (this.#isGone) return;
    const names = Object.hasOwn(ADDRESS_ATTRIBUTES, this.name) ? ADDRESS_ATTRIBUTES[this.name] : ["src"];
    for (const [name, value] of this.attributes) {
      // A relative link is navigation, which is from the page and not from the file.
      const isAddress = names?.includes(name) || (name === "href" && value.startsWith("/mod/"));
      let rewritten = value;
      if (isAddress) rewritten = replace(value) ?? value;
      else if (name === "style") rewritten = rewriteCss(value, replace).text;
      else if (name === "srcset") rewritten = rewriteSrcset(value, replace);
      if (rewritten !== value) this.setAttribute(name, rewritten);
    }

    const content = this.name === "style" ? this.#node.childNodes[0]?.sourceCodeLocation : undefined;
    if (!content) return;
    const css = this.#edited.original.slice(content.startOffset, content.endOffset);
    this.#edited.update(content.startOffset, content.endOffset, rewriteCss(css, replace).text);
  }
}

/** An HTML file, edited in place so that whatever is not touched reaches the browser as written. */
export class Markup {
  /** In document order, the contents of templates included. */
  readonly tags: Tag[] = [];
  readonly isDocument: boolean;
  readonly doctypeEnd: number;
  readonly edited: MagicString;

  constructor(source: string, isDocument = WHOLE_DOCUMENT.test(source)) {
    const options = { sourceCodeLocationInfo: true, treeAdapter: depthLimitedAdapter() };
    const root = isDocument ? parse(source, options) : parseFragment(source, options);
    this.isDocument = isDocument;
    this.edited = new MagicString(source);
    this.doctypeEnd =
      root.childNodes.find((node) => node.nodeName === "#documentType")?.sourceCodeLocation?.endOffset ?? 0;
    this.#collect(root, undefined, new Set());
  }

  #collect(holder: Ast.ParentNode, parent: Tag | undefined, starts: Set<number>): void {
    for (const node of holder.childNodes) {
      if (!("tagName" in node)) continue;
      // In SVG a script or style may hold elements, which are replaced along with it.
      if (parent && /^(script|style|title)$/.test(parent.name)) continue;
      // The parser makes up elements that the source implies, and repeats those that it misnests.
      const place = node.sourceCodeLocation;
      const tag = place && !starts.has(place.startOffset) ? new Tag(node, place, parent, this.edited) : undefined;
      if (tag) {
        starts.add(tag.place.startOffset);
        this.tags.push(tag);
      }
      this.#collect("content" in node ? node.content : node, tag ?? parent, starts);
    }
  }
}

function depthLimitedAdapter(): typeof defaultTreeAdapter {
  let depth = 0;
  return {
    ...defaultTreeAdapter,
    onItemPush({ sourceCodeLocation }) {
      if (++depth <= MAX_DEPTH) return;
      throw new Unreadable(`it nests elements more than ${MAX_DEPTH} deep`, sourceCodeLocation?.startLine);
    },
    onItemPop: () => void depth--,
  };
}

function formatAttribute(name: string, value: string): string {
  return `${name}="${value.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"`;
}

export function startTag(name: string, attributes: Iterable<[string, string]>): string {
  return `<${[name, ...[...attributes].map((attribute) => formatAttribute(...attribute))].join(" ")}>`;
}

function rewriteSrcset(value: string, replace: (reference: string) => string | undefined): string {
  // A candidate is an address, which may hold commas but not end in one, and then a descriptor.
  return value.replace(/([^\s,](?:\S*[^\s,])?)([^,]*)/g, (_, address, rest) => (replace(address) ?? address) + rest);
}
