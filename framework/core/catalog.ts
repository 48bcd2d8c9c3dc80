import { groupBy } from "./collections.ts";
import { type Condition, isMet, shortfallsOf } from "./conditions.ts";
import { type Diagnostic, describe } from "./diagnostic.ts";
import { didYouMean } from "./nearest.ts";

export type Placement = "history" | "system" | "transient";

export interface Skill {
  id: string;
  name: string;
  description: string;
  /** `/mod/<author>/<repo>`, or another source's folder, such as `.claude/skills`. */
  modulePath: string;
  placement: Placement;
  when: Condition;
  loaded: Condition;
  metadata: Record<string, unknown>;
  // These three are there only where the file sets them.
  disableModelInvocation?: true;
  userInvocable?: false;
  argumentHint?: string;
}

/** Where a skill that is not a module's comes from. */
export interface Origin {
  /** The position of its source. Modules are 0. */
  rank: number;
  file: string;
  /** For a plugin's: the tags of the domains that admit it. */
  domains?: string[];
}

export interface IndexedSkill extends Skill {
  origin?: Origin;
}

/** Every skill of an app, whatever its gate says. Lists are by id, then source. */
export interface SkillIndex {
  skills: IndexedSkill[];
  /** Plugins' commands, which are read as skills that only a person invokes. */
  commands: IndexedSkill[];
  /** Files that were left out, so that a load can say why. */
  unreadable: { id: string; problem: Diagnostic }[];
  diagnostics: Diagnostic[];
}

export interface Catalog {
  skills: Skill[];
  autoLoadedSkills: Skill[];
  conflicts: { id: string; modulePaths: string[] }[];
  contextTags: string[];
}

type Tags = ReadonlySet<string>;

const groups = new WeakMap<IndexedSkill[], Map<string, IndexedSkill[]>>();

export function skillPath({ modulePath, id, origin }: Pick<IndexedSkill, "modulePath" | "id" | "origin">): string {
  return origin?.file ?? `${modulePath}/ext/skills/${id}/SKILL.md`;
}

export function rankOf({ origin }: Pick<IndexedSkill, "origin">): number {
  return origin?.rank ?? 0;
}

export function isEligible({ when, origin }: IndexedSkill, tags: Tags): boolean {
  return isMet(when, tags) && (origin?.domains?.some((tag) => tags.has(tag)) ?? true);
}

/** The skills that share each id, sorted by id. Tags change often, and an index never does. */
export function rivalsById({ skills }: SkillIndex): Map<string, IndexedSkill[]> {
  const byId = groups.get(skills) ?? groupBy(skills, (skill) => skill.id);
  groups.set(skills, byId);
  return byId;
}

/** The eligible ones of the first source that has any. Only modules can have several, which is a conflict. */
export function contendersOf(rivals: IndexedSkill[], tags: Tags): IndexedSkill[] {
  const eligible = rivals.filter((skill) => isEligible(skill, tags));
  if (eligible.length < 2) return eligible;
  return eligible[0]?.origin ? eligible.slice(0, 1) : eligible.filter((skill) => !skill.origin);
}

/** The skills that an agent may see while `tags` are present. */
export function buildCatalog(index: SkillIndex, tags: Tags): Catalog {
  const skills: Skill[] = [];
  const conflicts: Catalog["conflicts"] = [];
  for (const [id, rivals] of rivalsById(index)) {
    const contenders = isTopLevel(id) ? contendersOf(rivals, tags) : [];
    if (contenders.length > 1) conflicts.push({ id, modulePaths: modulesOf(contenders) });
    else if (contenders[0]) skills.push(toEntry(contenders[0], tags));
  }
  const autoLoadedSkills = skills.filter((skill) => isMet(skill.loaded, tags));
  return { skills, autoLoadedSkills, conflicts, contextTags: [...tags].sort() };
}

/** The one skill that `id` names while `tags` are present. Throws a refusal that says why not. */
export function selectSkill(index: SkillIndex, id: string, tags: Tags): IndexedSkill {
  const refusal = (reason: string): Error => new Error(`Skill "${id}" ${reason}`);
  if (!isValidId(id)) throw refusal('is invalid: an id is the name of a skill\'s folder, such as "a" or "a/b".');

  const candidates = skillsCalled(index, id);
  const isSharedName = candidates.some((skill) => skill.id !== candidates[0]?.id);
  const contenders = isSharedName ? candidates : contendersOf(candidates, tags);
  if (contenders.length > 1) throw refusal(`is ambiguous: it is offered by ${modulesOf(contenders).join(" and ")}.`);
  // By its name too, a skill is out of reach while another holds its id.
  if (contenders[0]) return contenders[0].id === id ? contenders[0] : selectSkill(index, contenders[0].id, tags);
  if (candidates.length > 0) {
    throw refusal(`is not available: ${candidates.map((skill) => whyShut(skill, tags)).join(", or ")}.`);
  }

  const unreadable = index.unreadable.find((entry) => entry.id === id);
  if (unreadable) throw refusal(`is invalid: ${describe(unreadable.problem)}`);
  throw refusal(`is unknown.${didYouMean(id, rivalsById(index).keys())}`);
}

/** The skills with this id or, where no file has that id, with this name. */
export function skillsCalled(index: SkillIndex, id: string): IndexedSkill[] {
  const byId = rivalsById(index).get(id) ?? [];
  const isId = byId.length > 0 || index.unreadable.some((entry) => entry.id === id);
  return isId ? byId : index.skills.filter((skill) => skill.name === id);
}

/** A skill as callers get it, with its placement as of now: the history has no room for one that loads by itself. */
export function toEntry(skill: IndexedSkill, tags: Tags): Skill {
  const { id, name, description, modulePath, when, loaded, metadata } = skill;
  const isLifted = skill.placement === "history" && isTopLevel(id) && isMet(loaded, tags);
  const placement = isLifted ? "system" : skill.placement;
  // Spelt out, since a copy with a rest or a spread takes several times as long.
  const entry: Skill = { id, name, description, modulePath, placement, when, loaded, metadata };
  if (skill.disableModelInvocation) entry.disableModelInvocation = true;
  if (skill.userInvocable === false) entry.userInvocable = false;
  if (skill.argumentHint) entry.argumentHint = skill.argumentHint;
  return entry;
}

export function whyShut(skill: IndexedSkill, tags: Tags): string {
  if (skill.when === false) return `metadata.when in ${skillPath(skill)} is false or cannot be understood`;
  const rules = [{ any: skill.origin?.domains }, skill.when === true ? {} : skill.when];
  return rules.flatMap((rule) => shortfallsOf(rule, tags)).join(", and ");
}

export function isTopLevel(id: string): boolean {
  return !id.includes("/");
}

function isValidId(id: unknown): boolean {
  if (typeof id !== "string" || /[\\\0]/.test(id)) return false;
  return id.split("/").every((segment) => !["", ".", ".."].includes(segment.trim()));
}

function modulesOf(skills: Skill[]): string[] {
  return skills.map((skill) => skill.modulePath).sort();
}
