// `data-when`, which has a contribution show only while the context tags meet a condition.
import { isDeepStrictEqual } from "node:util";
import { CONDITION_FORMS, type Condition, parseCondition } from "../core/conditions.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import type { Component } from "./component.ts";
import type { Markup, Tag } from "./markup.ts";
import { parseYaml } from "./yaml.ts";

const ATTRIBUTE = "data-when";

export interface Gate {
  condition: Condition;
  file: string;
  line: number;
  /** Why it stays shut, or is not what its author may think. */
  problems: Diagnostic[];
}

function isOutermost({ parent }: Tag): boolean {
  return !parent || ["html", "head", "body"].includes(parent.name);
}

/** Deeper down the attribute is the author's own, as on a `<time>`. */
export function readGate(markup: Markup, file: string): Gate | undefined {
  const tags = markup.tags.filter(
    (tag) => (tag.attributes.has(ATTRIBUTE) || tag.isBound(ATTRIBUTE)) && isOutermost(tag),
  );
  const conditions = tags.map((tag) => parseAttribute(tag.attributes.get(ATTRIBUTE) ?? ""));
  const [first] = tags;
  if (!first) return undefined;

  const shut = (line: number, reason: string): Gate => {
    const problem: Diagnostic = { severity: "warning", file, line, message: `stays hidden: ${reason}` };
    return { condition: false, file, line, problems: [problem] };
  };
  if (first.isBound(ATTRIBUTE))
    return shut(first.line, `${ATTRIBUTE} cannot be bound. Write it out, or use x-if with $tags.`);
  if (conditions[0] === undefined) return shut(first.line, `its ${ATTRIBUTE} cannot be understood. ${CONDITION_FORMS}`);
  const other = tags.find((_, index) => !isDeepStrictEqual(conditions[index], conditions[0]));
  if (other)
    return shut(other.line, `a ${ATTRIBUTE} gates the whole file, and it has two that differ. Split the file.`);
  return { condition: conditions[0], file, line: first.line, problems: [] };
}

/** A list of tags as it stands, and anything else as in a skill's front matter. */
function parseAttribute(value: string): Condition | undefined {
  if (!/^\s*(\{|\[|(true|false)\s*$|(tags|any|none)\s*:\s)/.test(value)) {
    // These are the marks of an expression, or of a rule that has lost its braces.
    return /[![\]{}&|()]|(^|[\s,])(any|none):/.test(value) ? undefined : parseCondition(value);
  }
  try {
    return parseCondition(parseYaml(/^\s*\w+\s*:/.test(value) ? `{${value}}` : value).value);
  } catch {
    return undefined;
  }
}

/** For each contribution, its own gate or, where it shows just one component, the gate of that. */
export function gatesOf(components: ReadonlyMap<string, Component>, contributions: string[]): Map<string, Gate> {
  const gates = new Map<string, Gate>();
  for (const path of contributions) {
    const { gate: own, always = [] } = components.get(path) ?? {};
    const gate = own ?? (always.length === 1 ? components.get(always[0]?.value ?? "")?.gate : undefined);
    if (gate) gates.set(path, gate);
  }
  return gates;
}
