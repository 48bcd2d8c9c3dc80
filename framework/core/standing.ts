import { missingTools } from "./agents.ts";
import {
  contendersOf,
  type IndexedSkill,
  isEligible,
  isTopLevel,
  rivalsById,
  type SkillIndex,
  skillPath,
  whyShut,
} from "./catalog.ts";
import { isMet } from "./conditions.ts";
import { describe } from "./diagnostic.ts";

/** Where one skill's file stands under the present tags, and why. */
export interface Standing {
  id: string;
  file: string;
  /** Its module or folder. An unreadable file has none. */
  source?: string;
  state: "listed" | "nested" | "gated" | "shadowed" | "conflict" | "unreadable";
  reason: string;
}

/** Every skill's file, by id and then in the order of the sources. */
export function standingsOf(index: SkillIndex, tags: ReadonlySet<string>): Standing[] {
  const readable = [...rivalsById(index).values()].flatMap((rivals) =>
    rivals.map((skill) => ({
      id: skill.id,
      file: skillPath(skill),
      source: skill.modulePath,
      ...judge(skill, contendersOf(rivals, tags), tags),
    })),
  );
  const unreadable = index.unreadable.map(
    ({ id, problem }): Standing => ({ id, file: problem.file, state: "unreadable", reason: describe(problem) }),
  );
  return [...readable, ...unreadable];
}

function judge(
  skill: IndexedSkill,
  contenders: IndexedSkill[],
  tags: ReadonlySet<string>,
): Pick<Standing, "state" | "reason"> {
  const others = contenders
    .filter((other) => other !== skill)
    .map(skillPath)
    .join(" and ");
  if (!isEligible(skill, tags)) return { state: "gated", reason: `Not available: ${whyShut(skill, tags)}.` };
  if (!contenders.includes(skill)) return { state: "shadowed", reason: `Shadowed by ${others}, which comes first.` };
  if (others) return { state: "conflict", reason: `Left out: it is ambiguous, in conflict with ${others}.` };
  if (!isTopLevel(skill.id)) return { state: "nested", reason: "It is nested, so it loads but is not listed." };

  const tools = missingTools(skill, []).join(", ");
  const notes = [
    tools && ` An agent sees it only if it names it or has its tools: ${tools}.`,
    isMet(skill.loaded, tags) && " It loads by itself.",
    skill.disableModelInvocation && " No model may load it: it sets disable-model-invocation.",
    skill.userInvocable === false && " It is no command: it sets user-invocable to false.",
  ];
  return { state: "listed", reason: `Listed.${notes.filter(Boolean).join("")}` };
}
