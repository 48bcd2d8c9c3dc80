import { followBindings, parentOf } from "./alpine.ts";
import { READY_ATTRIBUTE } from "./x-extension.ts";

/** The attributes of the seams and components around `start`. The nearest one wins. */
export function xAttrs(start: Element): Record<string, unknown> {
  const entries: [string, unknown][] = [];
  for (let element: Element | null = start; element; element = parentOf(element)) {
    if (!element.matches("x-component, x-extension")) continue;
    followBindings(element);
    for (const { name, value } of element.attributes) {
      if (name === READY_ATTRIBUTE || /^(x-|:|@)/.test(name)) continue;
      entries.unshift([name, parseIfJson(value)]);
    }
  }
  return Object.fromEntries(entries);
}

function parseIfJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
