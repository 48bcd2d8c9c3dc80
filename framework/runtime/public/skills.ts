import {
  buildCatalog,
  type Catalog,
  type Skill,
  type SkillContent,
  type SkillIndex,
  selectSkill,
  skillPath,
  skillsCalled,
} from "../../core/catalog.ts";
import { isMet } from "../../core/conditions.ts";
import { compareText } from "../../core/order.ts";

export interface LoadedSkill extends Skill, SkillContent {
  loadResponseText: string;
}

export interface Skills {
  catalog(): Catalog;
  load(id: string): Promise<LoadedSkill>;
  /** Resolves to whether the skill had been loaded. */
  unload(id: string): boolean;
  /** The skills whose bodies belong in the prompt right now, sorted by id. */
  inPrompt(): Promise<Record<"system" | "transient", LoadedSkill[]>>;
}

const RESPONSES = {
  system: "skill loaded to system message",
  transient: "skill loaded to transient area",
};

export default function createSkills(
  index: SkillIndex,
  getTags: () => string[],
  fetchContent: (path: string) => Promise<SkillContent>,
): Skills {
  const loadedByPath = new Map<string, Skill>();
  // Callers get the index's own gates and metadata, and must not be able to open a gate through them.
  deepFreeze(index);

  async function withContent(skill: Skill): Promise<LoadedSkill> {
    const { body, resources } = await fetchContent(skillPath(skill));
    const loadResponseText = skill.placement === "history" ? body : RESPONSES[skill.placement];
    return { ...skill, body, resources: [...resources], loadResponseText };
  }

  return {
    catalog: () => buildCatalog(index, new Set(getTags())),

    async load(id) {
      const skill = selectSkill(index, id, new Set(getTags()));
      const path = skillPath(skill);
      // Noted before the fetch, so that an `unload` which follows at once is not overtaken.
      loadedByPath.set(path, skill);
      try {
        return await withContent(skill);
      } catch (error) {
        loadedByPath.delete(path);
        throw error;
      }
    },

    unload: (id) => skillsCalled(index, id).filter((skill) => loadedByPath.delete(skillPath(skill))).length > 0,

    async inPrompt() {
      const tags = new Set(getTags());
      const stillOpen = [...loadedByPath.values()].filter((skill) => isMet(skill.when, tags));
      const candidates = [...stillOpen, ...buildCatalog(index, tags).autoLoadedSkills];
      const unique = [...new Map(candidates.map((skill) => [skillPath(skill), skill])).values()];
      const skills = await Promise.all(unique.sort((a, b) => compareText(a.id, b.id)).map(withContent));
      return {
        system: skills.filter((skill) => skill.placement === "system"),
        transient: skills.filter((skill) => skill.placement === "transient"),
      };
    },
  };
}

function deepFreeze(value: unknown): void {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
}
