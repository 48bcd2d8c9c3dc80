import { rankOf, type SkillIndex } from "../../core/catalog.ts";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { compareText } from "../../core/order.ts";
import { extNameOf } from "../../core/paths.ts";
import type { ModuleTree } from "../../core/tree.ts";
import { withoutReplaced } from "../agent-tools.ts";
import { toDiagnostic } from "../errors.ts";
import { type FoundSkill, findInModules, findInSources } from "./find.ts";
import type { SkillHead } from "./skill-file.ts";
import type { Sources } from "./sources.ts";

/** An index, and where on disk the rest of each skill lies. */
export interface CompiledSkills {
  index: SkillIndex;
  /** The readable ones, by path. */
  found: Map<string, FoundSkill>;
}

export interface SkillInputs {
  tree: ModuleTree;
  sources: Pick<Sources, "list" | "diagnostics">;
  /** What came up while the layers were scanned. */
  diagnostics: Diagnostic[];
}

export function compileSkills(
  inputs: SkillInputs,
  readHead: (location: string, skill: FoundSkill) => SkillHead,
): CompiledSkills {
  const skippedLinks = inputs.diagnostics.filter(({ file }) => /^skills(\/|$)/.test(extNameOf(file) ?? ""));
  const diagnostics = [...skippedLinks, ...inputs.sources.diagnostics];
  const index: SkillIndex = { skills: [], commands: [], unreadable: [], diagnostics };
  const found = new Map<string, FoundSkill>();
  const all = withoutReplaced([...findInModules(inputs.tree), ...findInSources(inputs.sources.list, diagnostics)]);

  for (const skill of all.sort((a, b) => compareText(a.id, b.id) || rankOf(a) - rankOf(b))) {
    const { id, modulePath, origin, path } = skill;
    try {
      const { fields, warnings } = readHead(skill.location, skill);
      (skill.isCommand ? index.commands : index.skills).push({
        id,
        ...fields,
        name: fields.name || id,
        modulePath,
        origin,
      });
      for (const warning of warnings) diagnostics.push({ severity: "warning", file: path, ...warning });
      found.set(path, skill);
    } catch (error) {
      // It was deleted after the scan, which is no mistake.
      if ((error as NodeJS.ErrnoException).code === "ENOENT") continue;
      const problem = toDiagnostic(path, "is left out", error);
      if (!skill.isCommand) index.unreadable.push({ id, problem });
      diagnostics.push(problem);
    }
  }
  return { index, found };
}
