import type { SkillContent } from "../../core/library.ts";
import type { Level } from "../../core/tree.ts";
import type { Scope } from "../references.ts";
import { type CompiledSkills, compileSkills } from "./compile.ts";
import { readContent } from "./content.ts";
import { readSkillHead } from "./skill-file.ts";

export interface ModelSkills extends CompiledSkills {
  /** By path. They are read with the index, so that a version of the app never changes. */
  contents: Map<string, SkillContent>;
}

/** Sources outside modules count as the app's layer. */
export function skillsOf({ app, tree, memo }: Scope, level: Level): ModelSkills {
  const sources = level > 0 ? app.sources : { list: [], diagnostics: [] };
  const skills = compileSkills({ tree, sources, diagnostics: app.diagnostics }, (location) =>
    memo.get(`skill ${location}`, location, () => readSkillHead(location)),
  );
  const contents = [...skills.found].map(([path, found]) => {
    // A higher layer may add a file to a skill's folder.
    const key = ["content", path, ...found.files.map(([name]) => name)].join("\0");
    return [path, memo.get(key, found.location, () => readContent(found, app.base))] as const;
  });
  return { ...skills, contents: new Map(contents) };
}
