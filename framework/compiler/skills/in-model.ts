import type { SkillContent } from "../../core/library.ts";
import type { Level } from "../../core/tree.ts";
import { splitFrontMatter } from "../front-matter.ts";
import type { Scope } from "../references.ts";
import { readData } from "../text.ts";
import { type CompiledSkills, compileSkills } from "./compile.ts";
import { toContent } from "./content.ts";
import { parseSkillHead } from "./skill-file.ts";

export interface ModelSkills extends CompiledSkills {
  /** By path. They are read with the index, so that a version of the app never changes. */
  contents: Map<string, SkillContent>;
}

/** Sources outside modules count as the app's layer. */
export function skillsOf({ app, tree, memo }: Scope, level: Level): ModelSkills {
  const sources = level > 0 ? app.sources : { list: [], diagnostics: [] };
  const contents = new Map<string, SkillContent>();
  const skills = compileSkills({ tree, sources, diagnostics: app.diagnostics }, (location, found) => {
    const { head, body } = memo.get(`skill ${location}`, location, () => {
      const parts = splitFrontMatter(readData(location));
      return { head: parseSkillHead(parts), body: parts.body };
    });
    // A higher layer may add a file to a skill's folder.
    const key = ["content", location, found.siteFolder, ...found.files.map(([name]) => name)].join("\0");
    contents.set(
      found.path,
      memo.get(key, location, () => toContent(found, body, app.base)),
    );
    return head;
  });
  return { ...skills, contents };
}
