import type { SkillContent, SkillIndex } from "../core/catalog.ts";
import { SKILLS_SCRIPT } from "../core/paths.ts";
import { getTags } from "./context.ts";
import { shared } from "./network.ts";
import { loadPack } from "./packs.ts";
import type { default as createSkills, Skills } from "./public/skills.ts";
import { report } from "./report.ts";
import { runScript } from "./scripts.ts";

const loads = new Map<string, Promise<Skills>>();
let loaded: Skills | undefined;

/** The catalog's code and data arrive together, on first use. */
function loadSkills(): Promise<Skills> {
  return shared(loads, "skills", async () => {
    const index = (await loadPack("skills")).data as SkillIndex;
    const create = (await runScript(SKILLS_SCRIPT)).default as typeof createSkills;
    for (const diagnostic of index.diagnostics) report(diagnostic);
    loaded = create(index, getTags, async (path) => (await loadPack(`skill:${path}`)).data as SkillContent);
    return loaded;
  });
}

export const skills = {
  catalog: async () => (loaded ?? (await loadSkills())).catalog(),
  load: async (id: string) => (loaded ?? (await loadSkills())).load(id),
  unload: async (id: string) => (loaded ?? (await loadSkills())).unload(id),
  inPrompt: async () => (loaded ?? (await loadSkills())).inPrompt(),
};
