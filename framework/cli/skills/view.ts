// What `--tags`, `--domain` and `--agent` make of a folder's skills.

import { UserError } from "../../compiler/errors.ts";
import type { Summary } from "../../compiler/skills/standalone.ts";
import { choose, NO_CHOICES } from "../../core/choices.ts";
import { splitTags } from "../../core/conditions.ts";
import type { SkillLibrary } from "../../core/library.ts";
import { didYouMean } from "../../core/nearest.ts";
import { DOMAINS_FILE } from "../../core/paths.ts";
import type { Flags } from "../flags.ts";

export interface View extends Summary {
  tags: string[];
  /** The agent's, or `*`. */
  allowList: string[];
  /** The agent's. A person who names none is shown the skills of every tool. */
  tools?: string[];
}

export async function viewOf(summary: Summary, flags: Flags): Promise<View> {
  const agent = flags.agent ? (await import("./agent.ts")).findAgent(summary, flags.agent) : undefined;
  return {
    ...summary,
    tags: readTags(summary, flags),
    allowList: agent?.availableSkills ?? ["*"],
    tools: agent?.tools,
  };
}

export async function libraryOf({ index, found, tags, allowList, tools }: View): Promise<SkillLibrary> {
  const { libraryOnDisk } = await import("../../compiler/skills/content.ts");
  const { withAllowList } = await import("../../agent/access.ts");
  const skills = { index, found: new Map(found.map((skill) => [skill.path, skill])) };
  return withAllowList(
    libraryOnDisk(skills, () => tags),
    allowList,
    tools,
  );
}

function wordsIn(values: string[] = []): string[] {
  return values.flatMap((value) => splitTags(value));
}

function readTags({ choices = NO_CHOICES }: Summary, flags: Flags): string[] {
  const known = choices.domains.map((tag) => tag.slice("domain:".length));
  const domains = wordsIn(flags.domain);
  const unknown = domains.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new UserError(`"${unknown}" is no domain in ${DOMAINS_FILE}.${didYouMean(unknown, known)}`);

  const asked = [...domains.map((name) => `domain:${name}`), ...wordsIn(flags.tags)];
  const majors = choices.majorModes.filter((tag) => asked.includes(tag));
  if (majors.length > 1) throw new UserError(`${majors.join(" and ")} are major modes, and only one can be on.`);
  const defaults = choices.defaults.filter((tag) => domains.length === 0 || !choices.domains.includes(tag));
  return asked.reduce((tags, tag) => choose(choices, tags, tag, true), defaults);
}
