import { isDeepStrictEqual } from "node:util";

/** The keys whose values differ, or that only one of the maps has. */
export function changedKeys<T>(
  before: Map<string, T>,
  after: Map<string, T>,
  view: (value: T) => unknown = (value) => value,
): string[] {
  if (before === after) return [];
  const changed = [...before.keys()].filter((key) => !after.has(key));
  for (const [key, value] of after) {
    const earlier = before.get(key);
    if (earlier === value) continue;
    if (earlier === undefined || !isDeepStrictEqual(view(earlier), view(value))) changed.push(key);
  }
  return changed;
}
