import { forModel } from "../../agent/access.ts";
import { stringsSchema, type Tool } from "../../agent/tool.ts";
import type { CompiledSkills } from "../../compiler/skills/compile.ts";
import { SCRIPT_TOOL } from "../../core/agents.ts";
import type { SkillLibrary } from "../../core/library.ts";
import { forModelToRead } from "./output.ts";
import type { ScriptRun } from "./run-script.ts";
import { skillToRun } from "./skill-to-run.ts";

interface Arguments {
  id: string;
  script: string;
  input?: unknown;
}

/** Models often send an object as its JSON text. */
function jsonOf(input: unknown): string {
  const isJson = typeof input === "string" && /^\s*[{[]/.test(input) && parses(input);
  return isJson ? input : JSON.stringify(input ?? {});
}

function parses(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** It runs the scripts of those skills that a model could load from `library`. */
export function scriptTool(
  library: SkillLibrary,
  skills: CompiledSkills,
  settings: ScriptRun["settings"],
  owner: string,
): Tool {
  return {
    name: SCRIPT_TOOL,
    description:
      "Run a script from a skill's scripts/ folder in a fresh sandbox. Load the skill first, to learn its scripts and their input. Gives stdout, stderr, exit_code, duration_ms and timed_out.",
    inputSchema: stringsSchema(
      { id: "The skill's id or name", script: "The script's name, such as transform" },
      { input: { description: "What the script reads from /tmp/skill_input.json: any JSON, usually an object" } },
    ),
    aliases: { id: ["skill_id", "skill_name", "name"], script: ["script_name", "script_id"] },
    async run({ id, script, input }: Arguments, signal) {
      const skill = await skillToRun(forModel(library), skills.found.values(), id);
      const { runSkillScript } = await import("./run-script.ts");
      return forModelToRead(await runSkillScript({ ...skill, script, json: jsonOf(input), settings, owner, signal }));
    },
  };
}
