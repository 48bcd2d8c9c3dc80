import type { FoundSkill } from "../../compiler/skills/find.ts";
import { readDataBytes } from "../../compiler/text.ts";
import { findScript, SCRIPTS_FOLDER, type SkillScript } from "../../core/skill-scripts.ts";
import { parseSkillText } from "./format.ts";

/** By the name that it was created with, such as `Count words`, which its file cannot always have. */
export function scriptNamed(skill: FoundSkill, scripts: SkillScript[], name: string): SkillScript | undefined {
  try {
    const text = readDataBytes(skill.location).toString();
    const note = parseSkillText(text, { name: skill.id, description: "" }).scripts.find((each) => each.name === name);
    return note && findScript(scripts, SCRIPTS_FOLDER + note.file);
  } catch {
    // The file has changed since the catalog was made, and the next one will say how.
    return undefined;
  }
}
