import { type Document, isMap, isNode, isScalar, parseDocument, visit } from "yaml";
import { messageOf } from "../core/diagnostic.ts";
import { Unreadable } from "./errors.ts";
import { lineAt } from "./text.ts";

export interface Yaml {
  text: string;
  document: Document;
  /** Plain JSON data. */
  value: unknown;
  /** The line of the key or item at `keys`. */
  lineOf(keys: readonly PropertyKey[]): number;
}

/** `linesBefore` is how far down its file the text begins. */
export function parseYaml(text: string, linesBefore = 0): Yaml {
  const document = parseDocument(text, { prettyErrors: false, merge: true, logLevel: "error" });
  const lineOfOffset = (offset = 0): number => linesBefore + lineAt(text, offset);
  const [error] = document.errors;
  if (error) {
    const line = text.split("\n")[lineAt(text, error.pos[0]) - 1];
    const hint = line?.includes("\u00A0")
      ? ". That line has a no-break space, which YAML does not count as a space"
      : "";
    throw new Unreadable(error.message + hint, lineOfOffset(error.pos[0]));
  }

  const lineOf = (keys: readonly PropertyKey[]): number => lineOfOffset(offsetOf(document, keys));
  try {
    // The library stops an alias bomb, and the trip through JSON stops an alias that holds itself.
    return { text, document, value: JSON.parse(JSON.stringify(document.toJS())), lineOf };
  } catch (cause) {
    throw new Unreadable(messageOf(cause).split("\n")[0] as string, lineOfOffset(firstAliasOffset(document)));
  }
}

function offsetOf(document: Document, keys: readonly PropertyKey[]): number | undefined {
  const parent = document.getIn(keys.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === keys.at(-1))?.key
    : document.getIn(keys, true);
  return isNode(node) ? node.range?.[0] : undefined;
}

function firstAliasOffset(document: Document): number | undefined {
  let offset: number | undefined;
  visit(document, {
    Alias(_, alias) {
      offset = alias.range?.[0];
      return visit.BREAK;
    },
  });
  return offset;
}
