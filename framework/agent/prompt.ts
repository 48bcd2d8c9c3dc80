import type { AgentDefinition } from "../core/agents.ts";
import type { LoadedSkill, SkillLibrary } from "../core/library.ts";
import { sortByOrder, toOrder } from "../core/order.ts";
import { skillTools, textOf } from "./skill-tools.ts";
import { finalTool, type Tool } from "./tool.ts";

export interface TransientSection {
  /** A later section takes the place of an earlier one with the same key. */
  key?: string;
  heading?: string;
  content: string;
  /** Lowest first, and those without one last. */
  order?: number;
}

const TRANSIENT_NOTE = "The app adds this to each request, as it is right now. The person did not write it.";

/** A skill's part of a prompt or a message. */
export function skillSection(skill: LoadedSkill, body = skill.body): string {
  return `<skill name=${JSON.stringify(skill.id)}>\n${textOf({ ...skill, body }).trim()}\n</skill>`;
}

/** `skills` are those that are in the system part now. */
export function systemSections({ instructions }: AgentDefinition, skills: readonly LoadedSkill[]): string[] {
  return [instructions, ...skills.map((skill) => skillSection(skill))];
}

export function transientSections(skills: readonly LoadedSkill[]): TransientSection[] {
  return skills.map((skill) => ({
    key: `skill:${skill.id}`,
    heading: skill.name,
    content: skillSection(skill),
    order: 0,
  }));
}

/** All of an agent's tools: `local`, which the page or the server gives it, and those that it has anywhere. */
export async function toolsOf(agent: AgentDefinition, library: SkillLibrary, local: readonly Tool[]): Promise<Tool[]> {
  const final = agent.tools.includes(finalTool.name) ? [finalTool] : [];
  const forSkills = agent.availableSkills.length > 0 ? await skillTools(library, { hasPrompt: true }) : [];
  return [...local, ...final, ...forSkills];
}

/** It depends on the sections alone, so that a provider's cache hits for as long as they stay the same. */
export function joinSystem(sections: readonly string[]): string {
  return sections
    .map((section) => section.trim())
    .filter(Boolean)
    .join("\n\n");
}

/** The sections that have something to say, in order and each as text, and the text of them all. */
export function joinTransient(sections: readonly TransientSection[]): {
  parts: { label: string; text: string }[];
  text: string;
} {
  const distinct = [...new Map(sections.map((section) => [section.key ?? section, section])).values()];
  const parts = sortByOrder(distinct, ({ order }) => toOrder(order))
    .filter(({ content }) => content.trim())
    .map(({ key, heading, content }) => ({
      label: heading ?? key ?? "Section",
      text: (heading ? `## ${heading}\n` : "") + content.trim(),
    }));
  const text = [TRANSIENT_NOTE, ...parts.map((part) => part.text)].join("\n\n");
  return { parts, text: parts.length > 0 ? `<transient>\n${text}\n</transient>` : "" };
}
