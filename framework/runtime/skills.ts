import type { SkillContent, SkillIndex } from "../core/catalog.ts";
import { SKILLS_SCRIPT } from "../core/paths.ts";
import { getTags } from "./context.ts";
import { shared } from "./network.ts";
import { loadPack } from "./packs.ts";
import type { default as createSkills, Skills } from "./public/skills.ts";
import { report } from "./report.ts";
import { runScript } from "./scripts.ts";

const loads = new Map<string, Promise<Skills>>();
/** The paths of the skills that have been loaded. */
const loadedPaths = new Set<string>();

/** The catalog's code and data arrive together, on first use. */
function loadSkills(): Promise<Skills> {
  return shared(loads, "skills", async () => {
    const index = (await loadPack("skills")).data as SkillIndex;
    const create = (await runScript(SKILLS_SCRIPT)).default as typeof createSkills;
    for (const diagnostic of index.diagnostics) report(diagnostic);
    return create(index, loadedPaths, getTags, async (path) => (await loadPack(`skill:${path}`)).data as SkillContent);
  });
}

export function forgetSkills(): void {
  loads.clear();
}

export const skills: Seamwork.Space["skills"] = {
  catalog: async () => (await loadSkills()).catalog(),
  load: async (id) => (await loadSkills()).load(id),
  unload: async (id) => (await loadSkills()).unload(id),
  inPrompt: async () => (await loadSkills()).inPrompt(),
};
