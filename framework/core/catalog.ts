import { groupBy } from "./collections.ts";
import { type Condition, isMet } from "./conditions.ts";
import { type Diagnostic, describe } from "./diagnostic.ts";
import { didYouMean } from "./nearest.ts";
import { compareText } from "./order.ts";

export type Placement = "history" | "system" | "transient";

export interface Skill {
  id: string;
  name: string;
  description: string;
  modulePath: string;
  placement: Placement;
  when: Condition;
  loaded: Condition;
  metadata: Record<string, unknown>;
}

/** What is fetched only when a skill is loaded. */
export interface SkillContent {
  body: string;
  resources: string[];
}

/** Every skill of a tree, whatever its gate says. */
export interface SkillIndex {
  skills: Skill[];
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

export function skillPath({ modulePath, id }: Pick<Skill, "modulePath" | "id">): string {
  return `${modulePath}/ext/skills/${id}/SKILL.md`;
}

/** The skills that an agent may see while `tags` are present. */
export function buildCatalog(index: SkillIndex, tags: ReadonlySet<string>): Catalog {
  const eligible = index.skills.filter((skill) => isTopLevel(skill) && isMet(skill.when, tags));
  const byId = [...groupBy(eligible, (skill) => skill.id)].sort(([a], [b]) => compareText(a, b));
  const skills = byId.flatMap(([, rivals]) => (rivals.length === 1 ? rivals : [])).map((skill) => asOf(skill, tags));
  const conflicts = byId.filter(([, rivals]) => rivals.length > 1);

  return {
    skills,
    autoLoadedSkills: skills.filter((skill) => isMet(skill.loaded, tags)),
    conflicts: conflicts.map(([id, rivals]) => ({ id, modulePaths: modulesOf(rivals) })),
    contextTags: [...tags].sort(),
  };
}

/** The one skill that `id` names while `tags` are present. Throws a refusal that says why not. */
export function selectSkill(index: SkillIndex, id: string, tags: ReadonlySet<string>): Skill {
  const refusal = (reason: string): Error => new Error(`Skill "${id}" ${reason}`);
  if (!isValidId(id)) throw refusal('is invalid: an id is a folder under ext/skills, such as "a" or "a/b".');

  const candidates = skillsCalled(index, id);
  const eligible = candidates.filter((skill) => isMet(skill.when, tags));
  const isSharedName = candidates.some((skill) => skill.id !== candidates[0]?.id);
  if (isSharedName || eligible.length > 1) {
    throw refusal(`is ambiguous: it is offered by ${modulesOf(isSharedName ? candidates : eligible).join(" and ")}.`);
  }
  if (eligible[0]) return asOf(eligible[0], tags);
  if (candidates.length > 0) {
    throw refusal(`is not available: ${candidates.map((skill) => whyShut(skill, tags)).join(", or ")}.`);
  }

  const unreadable = index.unreadable.find((entry) => entry.id === id);
  if (unreadable) throw refusal(`is invalid: ${describe(unreadable.problem)}`);
  const ids = index.skills.map((skill) => skill.id);
  throw refusal(`is unknown.${didYouMean(id, ids)}`);
}

/** The skills with this id or, where no file has that id, with this name. */
export function skillsCalled(index: SkillIndex, id: string): Skill[] {
  const byId = index.skills.filter((skill) => skill.id === id);
  const isId = byId.length > 0 || index.unreadable.some((entry) => entry.id === id);
  return isId ? byId : index.skills.filter((skill) => skill.name === id);
}

function isValidId(id: unknown): boolean {
  if (typeof id !== "string" || /[\\\0]/.test(id)) return false;
  return id.split("/").every((segment) => !["", ".", ".."].includes(segment.trim()));
}

function isTopLevel(skill: Skill): boolean {
  return !skill.id.includes("/");
}

/** A copy with its placement as of now: the history has no room for a skill that loads by itself. */
function asOf(skill: Skill, tags: ReadonlySet<string>): Skill {
  const isLifted = skill.placement === "history" && isTopLevel(skill) && isMet(skill.loaded, tags);
  return { ...skill, placement: isLifted ? "system" : skill.placement };
}

function modulesOf(skills: Skill[]): string[] {
  return skills.map((skill) => skill.modulePath).sort();
}

function whyShut(skill: Skill, tags: ReadonlySet<string>): string {
  if (typeof skill.when === "boolean") return `metadata.when in ${skillPath(skill)} is false or cannot be understood`;
  const missing = skill.when.tags.filter((tag) => !tags.has(tag));
  return `it needs the missing ${missing.length > 1 ? "tags" : "tag"} ${missing.join(", ")}`;
}
