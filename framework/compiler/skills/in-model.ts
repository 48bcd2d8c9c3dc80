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
  const contents = new Map<string, SkillContent>();
  const skills = compileSkills({ tree, sources, diagnostics: app.diagnostics }, (location, found) => {
    const head = memo.get(`skill ${location}`, location, () => readSkillHead(location));
    // A higher layer may add a file to a skill's folder.
    const key = ["content", found.path, ...found.files.map(([name]) => name)].join("\0");
    // Here, so that a file which goes between the two reads costs only its own skill.
    const content = memo.get(key, location, () => readContent(found, app.base));
    contents.set(found.path, content);
    return head;
  });
  return { ...skills, contents };
}
