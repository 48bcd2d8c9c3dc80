/** What the tags must be: all of `tags`, at least one of `any`, and not one of `none`. */
export type TagRule = Partial<Record<(typeof PARTS)[number], string[]>>;

/** A gate: always open, always shut, or open while the tags meet a rule. */
export type Condition = boolean | TagRule;

const PARTS = ["tags", "any", "none"] as const;

export const CONDITION_FORMS = "Write true, false or {tags: [a, b], any: [c, d], none: [e]}.";

export function splitTags(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

/** Reads a gate as people write it. `undefined` means that it cannot be understood. */
export function parseCondition(value: unknown): Condition | undefined {
  if (typeof value === "boolean") return value;
  const isMap = typeof value === "object" && value !== null && !Array.isArray(value);
  const parts = Object.entries(isMap ? value : { tags: value }).map(([key, tags]) => [key, parseTags(tags)] as const);
  const isUnderstood = parts.every(
    ([key, tags]) => PARTS.some((part) => part === key) && tags && (key !== "any" || tags.length > 0),
  );
  return parts.length > 0 && isUnderstood ? Object.fromEntries(parts) : undefined;
}

function parseTags(written: unknown): string[] | undefined {
  const items: unknown[] = Array.isArray(written) ? written : [written];
  const tags = items.map((item) => (typeof item === "string" ? splitTags(item) : []));
  return tags.some((found) => found.length === 0) ? undefined : [...new Set(tags.flat())];
}

export function isMet(condition: Condition, tags: ReadonlySet<string>): boolean {
  if (typeof condition === "boolean") return condition;
  const has = (tag: string): boolean => tags.has(tag);
  return (condition.tags?.every(has) ?? true) && (condition.any?.some(has) ?? true) && !condition.none?.some(has);
}

/** What stands between `tags` and a rule, each as a clause. */
export function shortfallsOf(rule: TagRule, tags: ReadonlySet<string>): string[] {
  const name = (list: string[]): string => `${list.length > 1 ? "tags" : "tag"} ${list.join(", ")}`;
  const missing = rule.tags?.filter((tag) => !tags.has(tag)) ?? [];
  const barring = rule.none?.filter((tag) => tags.has(tag)) ?? [];
  const choices = rule.any?.some((tag) => tags.has(tag)) ? [] : (rule.any ?? []);
  return [
    missing.length > 0 && `it needs the missing ${name(missing)}`,
    choices.length > 0 && `it needs ${choices.length > 1 ? "one of " : ""}the missing ${name(choices)}`,
    barring.length > 0 && `it is ruled out by the ${name(barring)}`,
  ].filter((clause) => clause !== false);
}

export function tagsNamedIn(condition: Condition): string[] {
  return typeof condition === "boolean" ? [] : PARTS.flatMap((part) => condition[part] ?? []);
}

/** Whether `second` is open whenever `first` is. */
export function implies(first: Condition, second: Condition): boolean {
  if (first === false || second === false) return first === false;
  const [a, b] = [first, second].map((condition) => (condition === true ? {} : condition)) as [TagRule, TagRule];
  const isWithin = (some: string[] = [], all: string[] = []): boolean => some.every((tag) => all.includes(tag));
  const meetsAny = !b.any || b.any.some((tag) => a.tags?.includes(tag)) || Boolean(a.any && isWithin(a.any, b.any));
  return isWithin(b.tags, a.tags) && isWithin(b.none, a.none) && meetsAny;
}
