import { type Skill, skillPath } from "../../core/catalog.ts";
import { groupBy } from "../../core/collections.ts";
import { type Condition, splitTags } from "../../core/conditions.ts";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { findTypo } from "../../core/nearest.ts";
import type { Model } from "../model.ts";
import { lineAt, readSource } from "../text.ts";
import { isFirstParty, isOpenEnded, outlinesOf, type Vocabulary } from "./vocabulary.ts";

/** The tags of the runtime and of Space Agent's first-party modules, which a skill may wait for in any app. */
const STANDARD_TAGS = ["runtime-browser", "runtime-app", "onscreen", "admin", "space:open", "browser:open"];
const STANDARD_PREFIX = /^(route|space:id):/;

function tagsOf(condition: Condition): string[] {
  return typeof condition === "boolean" ? [] : condition.tags;
}

export function checkSkills(model: Model, vocabulary: Vocabulary): Diagnostic[] {
  return [...checkConflicts(model), ...checkGates(model, vocabulary)];
}

/** Gates with different tags may be meant to take turns. One that includes the other's never can. */
function checkConflicts({ skills }: Model): Diagnostic[] {
  const possible = skills.index.skills.filter((skill) => skill.when !== false);
  const implies = (a: Skill, b: Skill): boolean => tagsOf(b.when).every((tag) => tagsOf(a.when).includes(tag));

  return [...groupBy(possible, (skill) => skill.id).values()].flatMap((rivals) =>
    rivals.flatMap((skill) => {
      const rival = rivals.find((other) => other !== skill && implies(skill, other));
      const message = `can never load: ${rival?.modulePath} has a skill "${skill.id}" too, and the two conflict. Rename one.`;
      return rival ? { severity: "error" as const, file: skillPath(skill), line: 1, message } : [];
    }),
  );
}

function checkGates(model: Model, vocabulary: Vocabulary): Diagnostic[] {
  const outlines = outlinesOf(model);
  const emitted = new Set([...STANDARD_TAGS, ...outlines.flatMap(({ tags }) => tags.flatMap(splitTags))]);
  const expressions = outlines.flatMap(({ computedTags }) => computedTags);
  const isAnyTagPossible = outlines.some(
    ({ file, computedTags }) => !isFirstParty(model, file) && computedTags.some(isOpenEnded),
  );

  function judge(tag: string): string | undefined {
    if (emitted.has(tag) || STANDARD_PREFIX.test(tag)) return undefined;
    const typo = findTypo(tag, emitted);
    if (typo ? vocabulary.excusesTypo(tag, expressions) : vocabulary.mayCompute(tag)) return undefined;
    if (typo) return `Did you mean "${typo}"?`;
    return isAnyTagPossible ? undefined : `Add <x-context data-tags="${tag}"> where the skill applies.`;
  }

  const gates = model.skills.index.skills.flatMap((skill) => [
    ...tagsOf(skill.when).map((tag) => ({ skill, tag, consequence: "is never listed" })),
    ...tagsOf(skill.loaded).map((tag) => ({ skill, tag, consequence: "never loads by itself" })),
  ]);
  return [...groupBy(gates, ({ tag }) => tag)].flatMap(([tag, waiting]) => {
    const remedy = judge(tag);
    return (remedy ? waiting : []).map(({ skill, consequence }): Diagnostic => {
      const file = skillPath(skill);
      const text = readSource(model.tree.files.get(file)?.location ?? "", file, []);
      const line = lineAt(text, Math.max(0, text.indexOf(tag, text.search(/^metadata/m))));
      return { severity: "warning", file, line, message: `${consequence}: nothing emits the tag "${tag}". ${remedy}` };
    });
  });
}
