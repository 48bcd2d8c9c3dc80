import path from "node:path";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { explainHiding, moduleHiddenBy } from "../../core/python-modules.ts";
import { mustBeUtf8, SCRIPTS_FOLDER } from "../../core/skill-scripts.ts";
import type { Model } from "../model.ts";
import { readSource } from "../text.ts";

export function checkSkillScripts({ skills }: Model): Diagnostic[] {
  const problems: Diagnostic[] = [];
  for (const skill of skills.found.values()) {
    for (const [name, location] of skill.files) {
      if (!name.startsWith(SCRIPTS_FOLDER)) continue;
      const file = `${path.posix.dirname(skill.path)}/${name}`;
      const hidden = moduleHiddenBy(name);
      if (hidden) problems.push({ severity: "warning", file, line: 1, message: explainHiding(hidden) });
      if (mustBeUtf8(name)) readSource(location, file, problems);
    }
  }
  return problems;
}
