// What `--tags`, `--domain` and `--agent` make of a folder's skills.
import { orRefuse, UserError } from "../../compiler/errors.ts";
import type { Summary } from "../../compiler/skills/standalone.ts";
import type { AgentDefinition } from "../../core/agents.ts";
import { choose, NO_CHOICES } from "../../core/choices.ts";
import { splitTags } from "../../core/conditions.ts";
import type { SkillLibrary } from "../../core/library.ts";
import { didYouMean } from "../../core/nearest.ts";
import { DOMAINS_FILE } from "../../core/paths.ts";
import { type Flags, readText } from "../options.ts";

export interface View extends Summary {
  tags: string[];
  /** The agent's, or `*`. */
  allowList: string[];
  /** The agent's. A person who names none is shown the skills of every tool. */
  tools?: string[];
}

export async function viewOf(summary: Summary, flags: Flags): Promise<View> {
  const name = readText(flags, "agent");
  const agent = name === undefined ? undefined : await readAgent(summary, name);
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

function readWords(flags: Flags, name: string): string[] {
  return [flags[name] ?? []].flat().flatMap((value) => splitTags(String(value)));
}

function readTags({ choices = NO_CHOICES }: Summary, flags: Flags): string[] {
  const known = choices.domains.map((tag) => tag.slice("domain:".length));
  const domains = readWords(flags, "domain");
  const unknown = domains.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new UserError(`"${unknown}" is no domain in ${DOMAINS_FILE}.${didYouMean(unknown, known)}`);

  const asked = [...domains.map((name) => `domain:${name}`), ...readWords(flags, "tags")];
  const majors = choices.majorModes.filter((tag) => asked.includes(tag));
  if (majors.length > 1) throw new UserError(`${majors.join(" and ")} are major modes, and only one can be on.`);
  const defaults = choices.defaults.filter((tag) => domains.length === 0 || !choices.domains.includes(tag));
  return asked.reduce((tags, tag) => choose(choices, tags, tag, true), defaults);
}

/** By its file's id, or else by its name. */
async function readAgent({ agents: all }: Summary, name: string): Promise<AgentDefinition> {
  const { agentIdOf, parseAgentFile } = await import("../../compiler/agent-file.ts");
  const { readData } = await import("../../compiler/text.ts");
  const files = all.flatMap((file) => {
    const id = agentIdOf(file.path);
    return id ? { ...file, id } : [];
  });
  type File = (typeof files)[number];
  const read = ({ path, location, id }: File): AgentDefinition =>
    orRefuse(path, () => parseAgentFile(readData(location), id)).agent;
  function hasName(file: File): boolean {
    try {
      return read(file).name === name;
    } catch {
      // A broken file is refused only to those who ask for it.
      return false;
    }
  }

  const ids = files.map(({ id }) => id);
  const [file, rival] = files.filter(ids.includes(name) ? ({ id }) => id === name : hasName);
  if (!file) throw new UserError(`"${name}" is no agent.${didYouMean(name, ids)}`);
  if (rival) throw new UserError(`The agent "${name}" is ambiguous: it is both ${file.path} and ${rival.path}.`);
  return read(file);
}
