import type { SkillIndex } from "../core/catalog.ts";
import type { SkillContent, SkillLibrary } from "../core/library.ts";
import { SKILLS_SCRIPT } from "../core/paths.ts";
import { getTags } from "./context.ts";
import { shared } from "./network.ts";
import { loadPack } from "./packs.ts";
import type createSkills from "./public/skills.ts";
import { report } from "./report.ts";
import { runScript } from "./scripts.ts";

const loads = new Map<string, Promise<SkillLibrary>>();
const loadedPaths = new Set<string>();

/** The catalog's code and data arrive together, on first use. */
function loadSkills(): Promise<SkillLibrary> {
  return shared(loads, "skills", async () => {
    const index = (await loadPack("skills")).data as SkillIndex;
    const create = (await runScript(SKILLS_SCRIPT)).default as typeof createSkills;
    for (const diagnostic of index.diagnostics) report(diagnostic);
    const content = async (path: string) => (await loadPack(`skill:${path}`)).data as SkillContent;
    return create(index, { tags: getTags, loadedPaths, content });
  });
}

export function forgetSkills(): void {
  loads.clear();
}

export const skills: SkillLibrary = {
  catalog: async () => (await loadSkills()).catalog(),
  read: async (id) => (await loadSkills()).read(id),
  readResource: async (id, name) => (await loadSkills()).readResource(id, name),
  load: async (id) => (await loadSkills()).load(id),
  unload: async (id) => (await loadSkills()).unload(id),
  inPrompt: async () => (await loadSkills()).inPrompt(),
  commands: async () => (await loadSkills()).commands(),
  expand: async (name, args) => (await loadSkills()).expand(name, args),
};
