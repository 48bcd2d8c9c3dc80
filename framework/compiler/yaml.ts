import { type Document, isMap, isNode, isScalar } from "yaml";
import { messageOf } from "../core/diagnostic.ts";
import { Unreadable } from "./errors.ts";
import { parsePlain } from "./plain-yaml.ts";
import { lineAt } from "./text.ts";
import { aliasesIn, composeYaml } from "./yaml-document.ts";

export interface Yaml {
  text: string;
  document(): Document;
  /** Plain JSON data. */
  value: unknown;
  /** The line of the key or item at `keys`. */
  lineOf(keys: readonly PropertyKey[]): number;
}

/** `linesBefore` is how far down its file the text begins. */
export function parseYaml(text: string, linesBefore = 0): Yaml {
  const document = composeYaml(text, linesBefore);
  const lineOfOffset = (offset = 0): number => linesBefore + lineAt(text, offset);
  const [error] = document.errors;
  // YAML would take a colour code for a part of the key, and the key for an unknown one.
  const colour = text.search(/^[ \t]*[^\P{Cc}\n\t]\[\d/mu);
  if (colour >= 0) throw new Unreadable("it holds a terminal's colour codes. Remove them", lineOfOffset(colour));
  if (error) throw new Unreadable(error.message + hintFor(text, error.pos[0]), lineOfOffset(error.pos[0]));

  const lineOf = (keys: readonly PropertyKey[]): number => lineOfOffset(offsetOf(document, keys));
  try {
    // The library stops an alias bomb, and the trip through JSON stops an alias that holds itself.
    return { text, document: () => document, value: JSON.parse(JSON.stringify(document.toJS())), lineOf };
  } catch (cause) {
    throw new Unreadable(messageOf(cause).split("\n")[0] as string, lineOfOffset(aliasesIn(document)[0]));
  }
}

/** For front matter, which people write as prose. */
export function parseLeniently(text: string, linesBefore: number): Yaml {
  const value = parsePlain(text);
  if (!value) return parseOrMend(text, linesBefore);
  let whole: Yaml | undefined;
  const parsed = (): Yaml => {
    whole ??= parseOrMend(text, linesBefore);
    return whole;
  };
  return { text, value, document: () => parsed().document(), lineOf: (keys) => parsed().lineOf(keys) };
}

function parseOrMend(text: string, linesBefore: number): Yaml {
  try {
    const yaml = parseYaml(text, linesBefore);
    // A warning means a tag that YAML does not know, as in `description: !important`.
    if (yaml.document().warnings.length === 0) return yaml;
  } catch {
    // The second try throws what is left.
  }
  return parseYaml(quoteInvalidValues(text, linesBefore), linesBefore);
}

/** Quotes values such as `Use when: asked`. Never `metadata`, where a guess could open a gate. */
function quoteInvalidValues(text: string, linesBefore: number): string {
  return text.replace(/^(?!metadata\b)(\w[\w .-]*):[ \t]+(\S.*)$(?!\n+(?:[ \t]+[^\s#]|- ))/gm, (line, key, value) => {
    const isStrayAlias = value.startsWith("*") && !text.includes(`&${value.slice(1).trim()}`);
    const { errors, warnings } = composeYaml(line, linesBefore);
    const isValid = errors.length + warnings.length === 0 && !isStrayAlias;
    return isValid ? line : `${key}: ${JSON.stringify(value.trimEnd())}`;
  });
}

function hintFor(text: string, offset: number): string {
  if (/^\s*```/.test(text)) return ". It starts with a Markdown fence. Remove the lines of backticks";
  const line = text.split("\n")[lineAt(text, offset) - 1];
  return line?.includes("\u00A0") ? ". That line has a no-break space, which YAML does not count as a space" : "";
}

function offsetOf(document: Document, keys: readonly PropertyKey[]): number | undefined {
  const parent = document.getIn(keys.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === keys.at(-1))?.key
    : document.getIn(keys, true);
  return isNode(node) ? node.range?.[0] : undefined;
}
