/** A gate: always open, always shut, or open while all of its tags are present. */
export type Condition = boolean | { tags: string[] };

export function splitTags(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

/** Reads a gate as people write it. `undefined` means that it cannot be understood. */
export function parseCondition(value: unknown): Condition | undefined {
  if (typeof value === "boolean") return value;
  const isMap = typeof value === "object" && value !== null && !Array.isArray(value);
  if (isMap && Object.keys(value).join() !== "tags") return undefined;

  const written = isMap ? (value as { tags: unknown }).tags : value;
  const items: unknown[] = Array.isArray(written) ? written : [written];
  const tags = items.map((item) => (typeof item === "string" ? splitTags(item) : []));
  if (tags.some((found) => found.length === 0)) return undefined;
  return { tags: [...new Set(tags.flat())] };
}

export function isMet(condition: Condition, tags: ReadonlySet<string>): boolean {
  return typeof condition === "boolean" ? condition : condition.tags.every((tag) => tags.has(tag));
}
