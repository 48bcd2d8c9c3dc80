import { extNameOf } from "./paths.ts";

/** Whether a pattern such as `panels/*.yaml` names the file. `*` stays within one folder. */
export function matchesPattern(path: string, pattern: string): boolean {
  const names = extNameOf(path)?.split("/") ?? [];
  const parts = pattern.split("/");
  return names.length === parts.length && parts.every((part, index) => matchesName(names[index] as string, part));
}

// No regular expression: a pattern comes from a request, and must not be able to backtrack.
function matchesName(name: string, pattern: string): boolean {
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop();
  if (last === undefined) return name === first;

  let position = first.length;
  for (const piece of middle) {
    const found = name.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return name.startsWith(first) && name.slice(position).endsWith(last);
}
