import { isNode, isScalar } from "yaml";
import type { Placement, Skill } from "../../core/catalog.ts";
import { CONDITION_FORMS, type Condition, parseCondition } from "../../core/conditions.ts";
import { findTypo } from "../../core/nearest.ts";
import { Unreadable } from "../errors.ts";
import { type Parts, readFrontMatter } from "../front-matter.ts";
import { parseLeniently, type Yaml } from "../yaml.ts";
import { API_KEY, readApiSection } from "./api-section.ts";
import { isRecord, type Warn, warnOfTypos } from "./keys.ts";

const PLACEMENTS: unknown[] = ["history", "system", "transient"];
const METADATA_KEYS = ["when", "loaded", "placement"];
const SWITCHES = ["disable-model-invocation", "user-invocable"];
const KEYS = ["name", "description", "metadata", API_KEY, ...SWITCHES];

/** What a `SKILL.md` says of itself. A missing name is empty. */
export interface SkillHead {
  fields: Omit<Skill, "id" | "modulePath">;
  warnings: { line: number; message: string }[];
}

/** Throws `Unreadable` where the file or its front matter cannot be read. */
export function readSkillHead(location: string): SkillHead {
  return parseSkillHead(readFrontMatter(location));
}

export function parseSkillHead({ frontMatter, linesBefore }: Omit<Parts, "body">): SkillHead {
  const yaml = parseLeniently(frontMatter, linesBefore);
  const written = yaml.value ?? {};
  if (!isRecord(written)) throw new Unreadable("its front matter must be keys and values", linesBefore + 1);

  const warnings: SkillHead["warnings"] = [];
  const warn: Warn = (keys, message) => warnings.push({ line: yaml.lineOf(keys), message });
  for (const key of METADATA_KEYS.filter((name) => name in written)) {
    warn([key], `has "${key}" at the top level, where it is not understood. Indent it under "metadata".`);
  }
  warnOfTypos(written, [], KEYS, warn);
  if (isRecord(written.metadata)) warnOfTypos(written.metadata, ["metadata"], METADATA_KEYS, warn);
  readApiSection(written[API_KEY], warn);
  const fields: SkillHead["fields"] = {
    name: readText(yaml, "name", warn),
    description: readText(yaml, "description", warn),
    ...readMetadata(written.metadata ?? {}, warn),
  };
  if (hasStrayGate(written)) fields.when = false;
  if (isRestricted(written, "disable-model-invocation", true, warn)) fields.disableModelInvocation = true;
  if (isRestricted(written, "user-invocable", false, warn)) fields.userInvocable = false;
  if ("argument-hint" in written) fields.argumentHint = readText(yaml, "argument-hint", warn);
  return { fields, warnings };
}

/** Whether a switch has its `restricting` value. One that is misspelt, misplaced or not understood was meant to. */
function isRestricted(written: Record<string, unknown>, key: string, restricting: boolean, warn: Warn): boolean {
  const metadata = isRecord(written.metadata) ? written.metadata : {};
  const spelling =
    key in written ? key : Object.keys(written).find((other) => !KEYS.includes(other) && findTypo(other, [key]));
  const value = spelling === undefined ? metadata[key] : written[spelling];
  if (value === undefined) return false;

  const word = String(value).toLowerCase();
  if (["true", "yes", "on"].includes(word)) return restricting;
  if (["false", "no", "off"].includes(word)) return !restricting;
  warn([key], `has a ${key} that cannot be understood, and counts as ${restricting}. Write true or false.`);
  return true;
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

/** A field as text. What YAML would take for a number, a list or a map is spelt as typed. */
function readText(yaml: Yaml, key: string, warn: Warn): string {
  const value = (yaml.value as Record<string, unknown> | null)?.[key];
  // Both spare most files the slow parser.
  if (value === undefined) return "";
  if (typeof value === "string" && !yaml.text.includes("#")) return value.trim();
  const node = yaml.document().get(key, true);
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
      warn(["metadata", key], `${consequence}: metadata.${key} cannot be understood. ${CONDITION_FORMS}`);
    return condition ?? false;
  };
  const placement = metadata.placement ?? "history";
  const isKnown = PLACEMENTS.includes(placement);
  if (!isKnown) warn(["metadata", "placement"], `gets the default placement. Write one of ${PLACEMENTS.join(", ")}.`);

  return {
    placement: isKnown ? (placement as Placement) : "history",
    when: readGate("when", true, "stays hidden"),
    loaded: readGate("loaded", false, "never loads by itself"),
    metadata,
  };
}
