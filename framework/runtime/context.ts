// Reads the document at the moment of asking, and keeps no state.
import { splitTags } from "../core/conditions.ts";

export function getContexts(root: Document | Element = document): Element[] {
  return [...root.getElementsByTagName("x-context")];
}

/** The sorted union of the words in an attribute, over all contexts. */
export function getAttributeValues(name: string, root?: Document | Element): string[] {
  const values = getContexts(root).flatMap((context) => splitTags(context.getAttribute(name) ?? ""));
  return [...new Set(values)].sort();
}

export function getTags(root?: Document | Element): string[] {
  return getAttributeValues("data-tags", root);
}

/** The text of each context that has any, in document order. */
export function getContents(root?: Document | Element): string[] {
  return getContexts(root).flatMap((context) => context.textContent.trim() || []);
}
