import MagicString from "magic-string";
import parseValue, { type Node } from "postcss-value-parser";
import { lineAt } from "./text.ts";

export interface CssImport {
  reference: string;
  line: number;
  /** Whether it has no media query, layer or other condition. */
  isPlain: boolean;
}

export interface Css {
  /** The text with its addresses replaced. */
  text: string;
  imports: CssImport[];
  /** The same, less its `@import` rules. */
  withoutImports: string;
}

/** Replaces addresses and leaves every other byte alone, so that the browser stays the judge of the rest. */
export function rewriteCss(source: string, replace: (reference: string) => string | undefined): Css {
  if (!/url\(|@import|image-set\(/i.test(source)) return { text: source, imports: [], withoutImports: source };
  const edited = new MagicString(source);
  const parsed = parseValue(source);

  function rewrite(node: Node | undefined): void {
    if (node?.type !== "word" && node?.type !== "string") return;
    const address = node.value && replace(unescapeCss(node.value));
    // After a last backslash, the parser counts one character too many.
    if (address) edited.update(node.sourceIndex, Math.min(node.sourceEndIndex, source.length), JSON.stringify(address));
  }

  parsed.walk((node) => {
    if (node.type !== "function") return;
    if (isUrl(node)) rewrite(node.nodes[0]);
    else if (/image-set$/i.test(node.value)) node.nodes.filter((child) => child.type === "string").forEach(rewrite);
  });

  const rules = findImportRules(parsed.nodes, source);
  for (const { subject } of rules) if (subject.type === "string") rewrite(subject);
  const text = edited.toString();
  for (const { start, end } of rules) edited.remove(start, end);

  const imports = rules.map(({ subject, start, isPlain }) => {
    const written = subject.type === "function" ? subject.nodes[0]?.value : subject.value;
    return { reference: unescapeCss(written ?? ""), line: lineAt(source, start), isPlain };
  });
  return { text, imports, withoutImports: edited.toString() };
}

// The parser knows values and not rules, so a function's name may come glued to the `{` or `;` before it.
function isUrl(node: Node): boolean {
  return node.type === "function" && /(^|[^\w-])url$/i.test(node.value);
}

function findImportRules(
  nodes: Node[],
  source: string,
): { subject: Node; start: number; end: number; isPlain: boolean }[] {
  const tokens = nodes.filter((node) => node.type !== "space" && node.type !== "comment");
  let end = 0;
  return tokens.flatMap((node, index) => {
    const subject = tokens[index + 1];
    if (node.type !== "word" || !/(^|;)@import$/i.test(node.value) || !subject) return [];
    // Where a semicolon is missing, the browser takes this for a part of the rule before.
    if (node.sourceEndIndex < end) return [];
    end = endOfRule(tokens, index + 2) ?? source.length;
    const isPlain = /^\s*;?$/.test(source.slice(subject.sourceEndIndex, end));
    return [{ subject, start: node.sourceEndIndex - "@import".length, end, isPlain }];
  });
}

/** The offset after the next semicolon that lies in no string, comment or brackets. */
function endOfRule(tokens: Node[], from: number): number | undefined {
  for (let index = from; index < tokens.length; index++) {
    const { type, value, sourceIndex } = tokens[index] as Node;
    if (type !== "string" && value.includes(";")) return sourceIndex + value.indexOf(";") + 1;
  }
  return undefined;
}

function unescapeCss(text: string): string {
  return text.replace(/\\([^\da-f\n])/gi, "$1");
}
