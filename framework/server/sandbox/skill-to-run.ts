import { folderAddressOf } from "../../compiler/skills/content.ts";
import type { FoundSkill } from "../../compiler/skills/find.ts";
import type { SkillLibrary } from "../../core/library.ts";

/** Where on disk the skill lies that `library` gives for this id. What would refuse a load refuses here. */
export async function skillToRun(
  library: SkillLibrary,
  found: Iterable<FoundSkill>,
  id: string,
): Promise<{ skill: FoundSkill; name: string }> {
  const { id: ownId, name, folder } = await library.read(id);
  // A library names a folder by its place on this machine, or by its address under some base.
  const isIt = (skill: FoundSkill): boolean =>
    folder === folderAddressOf(skill) || folder.endsWith(folderAddressOf(skill, "/"));
  const skill = [...found].find((each) => each.id === ownId && !each.isCommand && isIt(each));
  if (!skill) throw new Error(`Skill "${id}" has just changed. Try again.`);
  return { skill, name };
}
