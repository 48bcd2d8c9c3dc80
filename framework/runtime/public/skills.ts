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
import type { LoadedSkill } from "../api.ts";

export interface Skills {
  catalog(): Catalog;
  load(id: string): Promise<LoadedSkill>;
  unload(id: string): boolean;
  inPrompt(): Promise<Record<"system" | "transient", LoadedSkill[]>>;
}

const RESPONSES = {
  system: "skill loaded to system message",
  transient: "skill loaded to transient area",
};

export default function createSkills(
  index: SkillIndex,
  loadedPaths: Set<string>,
  getTags: () => string[],
  fetchContent: (path: string) => Promise<SkillContent>,
): Skills {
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
      loadedPaths.add(path);
      try {
        return await withContent(skill);
      } catch (error) {
        loadedPaths.delete(path);
        throw error;
      }
    },

    unload: (id) => skillsCalled(index, id).filter((skill) => loadedPaths.delete(skillPath(skill))).length > 0,

    async inPrompt() {
      const tags = new Set(getTags());
      const stillOpen = index.skills.filter((skill) => loadedPaths.has(skillPath(skill)) && isMet(skill.when, tags));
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
