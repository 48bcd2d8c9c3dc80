// What `--tags`, `--domain` and `--agent` make of a folder's skills.
import { orRefuse, UserError } from "../../compiler/errors.ts";
import type { Summary } from "../../compiler/skills/standalone.ts";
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
}

export async function viewOf(summary: Summary, flags: Flags): Promise<View> {
  const agent = readText(flags, "agent");
  const allowList = agent === undefined ? ["*"] : await allowListOf(summary, agent);
  return { ...summary, tags: readTags(summary, flags), allowList };
}

export async function libraryOf({ index, found, tags, allowList }: View): Promise<SkillLibrary> {
  const { libraryOnDisk } = await import("../../compiler/skills/content.ts");
  const { withAllowList } = await import("../../agent/access.ts");
  const skills = { index, found: new Map(found.map((skill) => [skill.path, skill])) };
  return withAllowList(
    libraryOnDisk(skills, () => tags),
    allowList,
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

async function allowListOf({ agents: files }: Summary, id: string): Promise<string[]> {
  const { agentIdOf, parseAgentFile } = await import("../../compiler/agent-file.ts");
  const { readData } = await import("../../compiler/text.ts");
  const [file, rival] = files.filter(({ path }) => agentIdOf(path) === id);
  if (!file)
    throw new UserError(
      `"${id}" is no agent.${didYouMean(
        id,
        files.flatMap(({ path }) => agentIdOf(path) ?? []),
      )}`,
    );
  if (rival) throw new UserError(`The agent "${id}" is ambiguous: it is both ${file.path} and ${rival.path}.`);
  return orRefuse(file.path, () => parseAgentFile(readData(file.location), id)).agent.availableSkills;
}
