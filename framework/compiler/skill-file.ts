import { isNode, isScalar, parseDocument } from "yaml";
import type { Placement, Skill } from "../core/catalog.ts";
import { type Condition, parseCondition } from "../core/conditions.ts";
import { findTypo } from "../core/nearest.ts";
import { Unreadable } from "./errors.ts";
import { lineAt } from "./text.ts";
import { parseYaml, type Yaml } from "./yaml.ts";

const PLACEMENTS: unknown[] = ["history", "system", "transient"];
const METADATA_KEYS = ["when", "loaded", "placement"];
const GATE_FORMS = "Write true, false or {tags: [a, b]}.";
/** The YAML library's check for repeated keys takes quadratic time. */
const MAX_FRONT_MATTER_LINES = 5000;

export interface SkillFile extends Omit<Skill, "id" | "modulePath"> {
  body: string;
  warnings: { line: number; message: string }[];
}

type Warn = (keys: string[], message: string) => void;

/** Reads a `SKILL.md` with `\n` line ends. Throws `Unreadable` where its front matter cannot be read. */
export function parseSkillFile(text: string, id: string): SkillFile {
  const { frontMatter, linesBefore, body } = split(text);
  const yaml = parseLeniently(frontMatter, linesBefore);
  const fields = yaml.value ?? {};
  if (!isRecord(fields)) throw new Unreadable("its front matter must be keys and values", linesBefore + 1);

  const warnings: SkillFile["warnings"] = [];
  const warn: Warn = (keys, message) => warnings.push({ line: yaml.lineOf(keys), message });
  for (const key of METADATA_KEYS.filter((name) => name in fields)) {
    warn([key], `has "${key}" at the top level, where it is not understood. Indent it under "metadata".`);
  }
  warnOfTypos(fields, [], ["name", "description", "metadata"], warn);
  if (isRecord(fields.metadata)) warnOfTypos(fields.metadata, ["metadata"], METADATA_KEYS, warn);
  const name = readText(yaml, "name", warn) || id;
  const description = readText(yaml, "description", warn);
  const metadata = readMetadata(fields.metadata ?? {}, warn);
  return { name, description, ...metadata, when: hasStrayGate(fields) ? false : metadata.when, body, warnings };
}

/** A `when` that is misspelt or misplaced was still meant to keep the skill out of sight. */
function hasStrayGate(fields: Record<string, unknown>): boolean {
  const metadata = isRecord(fields.metadata) ? fields.metadata : {};
  if ("when" in metadata) return false;
  // At the top level, plain text may be a note on when to use the skill.
  const isUnindented =
    "when" in fields && fields.when !== true && (typeof fields.when !== "string" || fields.metadata === null);
  const isUnderTypo = Object.entries(fields).some(
    ([key, value]) => findTypo(key, ["metadata"]) && isRecord(value) && "when" in value,
  );
  return (
    isUnindented || isUnderTypo || Object.keys(metadata).some((key) => key.length === 4 && findTypo(key, ["when"]))
  );
}

function warnOfTypos(fields: object, parents: string[], known: string[], warn: Warn): void {
  const absent = known.filter((key) => !(key in fields));
  for (const key of Object.keys(fields).filter((name) => !known.includes(name))) {
    const meant = findTypo(key, absent);
    if (meant) warn([...parents, key], `has the key "${key}", which is not understood. Did you mean "${meant}"?`);
  }
}

function split(text: string): { frontMatter: string; linesBefore: number; body: string } {
  const start = skipPreamble(text);
  const opening = /^---[^\S\n]*\n/.exec(text.slice(start));
  if (!opening) return { frontMatter: "", linesBefore: 0, body: text };

  const linesBefore = lineAt(text, start);
  const rest = text.slice(start + opening[0].length);
  const closing = /^---[^\S\n]*$\n?/m.exec(rest);
  if (!closing) throw new Unreadable('its front matter has no closing "---"', linesBefore);
  if (lineAt(rest, closing.index) > MAX_FRONT_MATTER_LINES) {
    throw new Unreadable(`its front matter is longer than ${MAX_FRONT_MATTER_LINES} lines`, linesBefore);
  }
  return {
    frontMatter: rest.slice(0, closing.index),
    linesBefore,
    body: rest.slice(closing.index + closing[0].length),
  };
}

/** The offset after any blank lines and HTML comments. */
function skipPreamble(text: string): number {
  const filler = /\s+|<!--.*?-->/sy;
  let offset = 0;
  while (filler.test(text)) offset = filler.lastIndex;
  return offset;
}

function parseLeniently(text: string, linesBefore: number): Yaml {
  try {
    const yaml = parseYaml(text, linesBefore);
    // A warning means a tag that YAML does not know, as in `description: !important`.
    if (yaml.document.warnings.length === 0) return yaml;
  } catch {
    // The second try throws what is left.
  }
  return parseYaml(quoteInvalidValues(text), linesBefore);
}

/** Quotes values such as `Use when: asked`. Never `metadata`, where a guess could open a gate. */
function quoteInvalidValues(text: string): string {
  return text.replace(/^(?!metadata\b)(\w[\w .-]*):[ \t]+(\S.*)$(?!\n+(?:[ \t]+[^\s#]|- ))/gm, (line, key, value) => {
    const isStrayAlias = value.startsWith("*") && !text.includes(`&${value.slice(1).trim()}`);
    const { errors, warnings } = parseDocument(line, { prettyErrors: false });
    const isValid = errors.length + warnings.length === 0 && !isStrayAlias;
    return isValid ? line : `${key}: ${JSON.stringify(value.trimEnd())}`;
  });
}

/** A field as text. What YAML would take for a number, a list or a map is spelt as typed. */
function readText(yaml: Yaml, key: string, warn: Warn): string {
  const value = (yaml.value as Record<string, unknown> | null)?.[key];
  const node = yaml.document.get(key, true);
  if (!isNode(node) || !node.range) return "";

  const [start, end] = node.range;
  if (isScalar(node) && node.type === "PLAIN" && /^[ \t]*#/.test(yaml.text.slice(end))) {
    warn([key], `has a "#" in its ${key}, and YAML takes the rest for a comment. Put the ${key} in quotes.`);
  }
  return (typeof value === "string" ? value : yaml.text.slice(start, end)).trim();
}

function readMetadata(metadata: unknown, warn: Warn): Pick<Skill, "metadata" | "when" | "loaded" | "placement"> {
  if (!isRecord(metadata)) {
    warn(["metadata"], 'stays hidden: "metadata" must be keys and values, so its gate cannot be understood.');
    return { metadata: {}, when: false, loaded: false, placement: "history" };
  }

  const readGate = (key: string, absent: boolean, consequence: string): Condition => {
    const condition = key in metadata ? parseCondition(metadata[key]) : absent;
    if (condition === undefined)
      warn(["metadata", key], `${consequence}: metadata.${key} cannot be understood. ${GATE_FORMS}`);
    return condition ?? false;
  };
  const placement = metadata.placement ?? "history";
  const isKnown = PLACEMENTS.includes(placement);
  if (!isKnown) warn(["metadata", "placement"], `gets the default placement. Write one of ${PLACEMENTS.join(", ")}.`);

  return {
    metadata,
    when: readGate("when", true, "stays hidden"),
    loaded: readGate("loaded", false, "never loads by itself"),
    placement: isKnown ? (placement as Placement) : "history",
  };
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
