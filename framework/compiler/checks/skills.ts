import { type IndexedSkill, skillPath } from "../../core/catalog.ts";
import { NO_CHOICES, offeredTags } from "../../core/choices.ts";
import { groupBy } from "../../core/collections.ts";
import { type Condition, implies, splitTags, tagsNamedIn } from "../../core/conditions.ts";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { findTypo } from "../../core/nearest.ts";
import { DOMAINS_FILE } from "../../core/paths.ts";
import type { Model } from "../model.ts";
import { readServers } from "../skills/mcp-servers.ts";
import { lineAt, readSource } from "../text.ts";
import { isFirstParty, isOpenEnded, outlinesOf, type Vocabulary } from "./vocabulary.ts";

/** The tags of the runtime and of Space Agent's first-party modules, which a skill may wait for in any app. */
const STANDARD_TAGS = ["runtime-browser", "runtime-app", "onscreen", "admin", "space:open", "browser:open"];
const STANDARD_PREFIX = /^(route|space:id):/;
/** Of one gate. Each costs a search through all the app's code. */
const MAX_TAGS_JUDGED = 100;

/** A gate, with what happens to its file while a tag that it needs is missing. */
interface Waiting {
  condition: Condition;
  file: string;
  lineOf(tag: string): number;
  consequence: string;
}

export function checkSkills(model: Model, vocabulary: Vocabulary): Diagnostic[] {
  const diagnostics = [...checkConflicts(model), ...checkGates(model, vocabulary), ...checkIdleGates(model)];
  for (const source of model.app.sources.list) if (source.admissions) readServers(source, diagnostics);
  return diagnostics;
}

/** Gates with different tags may be meant to take turns. One that includes the other's never can. */
function checkConflicts({ skills }: Model): Diagnostic[] {
  const possible = skills.index.skills.filter((skill) => skill.when !== false && !skill.origin);

  return [...groupBy(possible, (skill) => skill.id).values()].flatMap((rivals) =>
    rivals.flatMap((skill) => {
      const rival = rivals.find((other) => other !== skill && implies(skill.when, other.when));
      const message = `can never load: ${rival?.modulePath} has a skill "${skill.id}" too, and the two conflict. Rename one.`;
      return rival ? { severity: "error" as const, file: skillPath(skill), line: 1, message } : [];
    }),
  );
}

function checkGates(model: Model, vocabulary: Vocabulary): Diagnostic[] {
  const outlines = outlinesOf(model);
  const chosen = offeredTags(model.app.sources.choices ?? NO_CHOICES);
  const emitted = new Set([...STANDARD_TAGS, ...chosen, ...outlines.flatMap(({ tags }) => tags.flatMap(splitTags))]);
  const expressions = outlines.flatMap(({ computedTags }) => computedTags);
  const isAnyTagPossible = outlines.some(
    ({ file, computedTags }) => !isFirstParty(model, file) && computedTags.some(isOpenEnded),
  );

  function judge(tag: string): string | undefined {
    if (emitted.has(tag) || STANDARD_PREFIX.test(tag)) return undefined;
    const typo = findTypo(tag, emitted);
    if (typo ? vocabulary.excusesTypo(tag, expressions) : vocabulary.mayCompute(tag)) return undefined;
    if (typo) return `Did you mean "${typo}"?`;
    if (isAnyTagPossible) return undefined;
    return /^(domain|mode):/.test(tag)
      ? `Add it to ${DOMAINS_FILE}.`
      : `Add <x-context data-tags="${tag}"> where it applies.`;
  }

  const contributions = [...model.gates.values()].map(
    ({ condition, file, line }): Waiting => ({ condition, file, lineOf: () => line, consequence: "never shows" }),
  );
  const gates = [...model.skills.index.skills.flatMap((skill) => gatesOf(model, skill)), ...contributions];
  const uses = gates.flatMap((gate) =>
    tagsNamedIn(gate.condition)
      .slice(0, MAX_TAGS_JUDGED)
      .map((tag) => ({ ...gate, tag })),
  );
  return [...groupBy(uses, ({ tag }) => tag)].flatMap(([tag, waiting]) => {
    const remedy = judge(tag);
    return (remedy ? waiting : []).map(({ condition, file, lineOf, consequence }): Diagnostic => {
      const isNeeded = implies(condition, { tags: [tag] });
      const message = `${isNeeded ? consequence : "has a gate with an idle part"}: nothing emits the tag "${tag}". ${remedy}`;
      return { severity: "warning", file, line: lineOf(tag), message };
    });
  });
}

/** Only a seam follows a gate. Elsewhere the component shows whatever the tags are. */
function checkIdleGates({ components, gates }: Model): Diagnostic[] {
  const followed = new Set([...gates.values()].map(({ file }) => file));
  const message =
    "is always shown: its data-when counts only in a seam's contribution, or in the one component that a contribution mounts. Move it there, or use x-if with $tags.";
  return [...components.values()].flatMap(({ gate }) =>
    gate && !followed.has(gate.file) ? { severity: "warning" as const, file: gate.file, line: gate.line, message } : [],
  );
}

function gatesOf({ skills }: Model, skill: IndexedSkill): Waiting[] {
  const file = skillPath(skill);
  function lineOf(tag: string): number {
    const text = readSource(skills.found.get(file)?.location ?? "", file, []);
    return lineAt(text, Math.max(0, text.indexOf(tag, text.search(/^metadata/m))));
  }
  return [
    { condition: skill.when, file, lineOf, consequence: "is never listed" },
    { condition: skill.loaded, file, lineOf, consequence: "never loads by itself" },
  ];
}
