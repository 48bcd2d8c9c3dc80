import type { FoundSkill } from "../../compiler/skills/find.ts";
import { findScript, SCRIPTS_FOLDER, type SkillScript } from "../../core/skill-scripts.ts";
import { readHead } from "./format.ts";

/** By the name that it was created with, such as `Count words`, which its file cannot always have. */
export function scriptNamed(skill: FoundSkill, scripts: SkillScript[], name: string): SkillScript | undefined {
  try {
    const notes = readHead(skill.location, { name: skill.id, description: "" }).scripts;
    const note = notes.find((each) => each.name === name);
    return note && findScript(scripts, SCRIPTS_FOLDER + note.file);
  } catch {
    // The file has changed since the catalog was made, and the next one will say how.
    return undefined;
  }
}
