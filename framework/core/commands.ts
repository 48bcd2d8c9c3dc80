// What a person invokes by name: the listed skills, and plugins' commands.
import { buildCatalog, type IndexedSkill, isEligible, type Skill, type SkillIndex, skillPath } from "./catalog.ts";

export interface Command {
  name: string;
  description: string;
  argumentHint?: string;
  /** There unless it is a plugin's command. */
  skillId?: string;
}

/** Listed skills by what to call them: by name, or by id where the name would be mistaken for another's. */
export function byLabel(skills: readonly Skill[], isFit = (_name: string): boolean => true): Map<string, Skill> {
  const claims = new Map<string, number>();
  for (const { id, name } of skills) {
    claims.set(id, (claims.get(id) ?? 0) + 1);
    if (name !== id) claims.set(name, (claims.get(name) ?? 0) + 1);
  }
  return new Map(
    skills.map((skill) => [claims.get(skill.name) === 1 && isFit(skill.name) ? skill.name : skill.id, skill]),
  );
}

/** Only a plugin's command keeps its `origin` here. One whose name is taken goes by `plugin:name`, or else by its file. */
export function commandsByName(index: SkillIndex, tags: ReadonlySet<string>): Map<string, IndexedSkill> {
  const skills = buildCatalog(index, tags).skills.filter((skill) => skill.userInvocable !== false);
  const labelled = byLabel(skills, (name) => !/\s/.test(name));
  const named = new Map<string, IndexedSkill>();
  for (const [label, skill] of labelled) {
    // A space would end the name, and begin the arguments.
    const word = label.replace(/\s+/g, "-");
    named.set(labelled.has(word) || named.has(word) ? label : word, skill);
  }
  for (const command of index.commands) {
    if (!isEligible(command, tags) || command.userInvocable === false) continue;
    const qualified = `${command.modulePath.split("/").at(-1)}:${command.id}`;
    named.set([command.id, qualified].find((name) => !named.has(name)) ?? skillPath(command), command);
  }
  return named;
}

/** The arguments go where the body says `$ARGUMENTS`, or else after it. */
export function withArguments(body: string, args: string): string {
  if (body.includes("$ARGUMENTS")) return body.replaceAll("$ARGUMENTS", () => args);
  return args ? `${body.trimEnd()}\n\n${args}` : body;
}
