import type { SkillIndex } from "../core/catalog.ts";
import type { SkillContent, SkillLibrary } from "../core/library.ts";
import { SKILLS_SCRIPT } from "../core/paths.ts";
import { getTags } from "./context.ts";
import { shared } from "./network.ts";
import { onFirstUse } from "./on-first-use.ts";
import { loadPack } from "./packs.ts";
import type createSkills from "./public/skills.ts";
import { report } from "./report.ts";
import { runScript } from "./scripts.ts";

const METHODS = "catalog read readResource load unload inPrompt commands expand";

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

export const skills = onFirstUse<SkillLibrary>(METHODS, loadSkills);
