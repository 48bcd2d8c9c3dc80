import { forModel } from "../../agent/access.ts";
import type { Tool } from "../../agent/tool.ts";
import type { CompiledSkills } from "../../compiler/skills/compile.ts";
import type { SkillLibrary } from "../../core/library.ts";
import { forModelToRead } from "./output.ts";
import type { ScriptRun } from "./run-script.ts";
import { skillToRun } from "./skill-to-run.ts";

type Arguments = Partial<Record<"id" | "script" | "skill_id" | "script_name" | "name" | "input", unknown>>;

function textOf(name: string, value: unknown): string {
  if (typeof value !== "string") throw new Error(`The argument "${name}" must be a string.`);
  return value;
}

/** Models often send an object as its JSON text. */
function inputOf(input: unknown): unknown {
  if (typeof input !== "string" || !/^\s*[{[]/.test(input)) return input ?? undefined;
  try {
    return JSON.parse(input);
  } catch {
    return input;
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
    name: "run_skill_script",
    description:
      "Run a script from a skill's scripts/ folder in a fresh sandbox. Load the skill first, to learn its scripts and their input. Gives stdout, stderr, exit_code, duration_ms and timed_out.",
    inputSchema: {
      type: "object",
      // With no `type`, which is all that is checked, `run` gets to see the other spellings of these.
      properties: {
        id: { anyOf: [{ type: "string" }], description: "The skill's id or name" },
        script: { anyOf: [{ type: "string" }], description: "The script's name, such as transform" },
        input: { description: "What the script reads from /tmp/skill_input.json: any JSON, usually an object" },
      },
      required: ["id", "script"],
    },
    async run(given: Arguments, signal) {
      const id = textOf("id", given.id ?? given.skill_id ?? given.name);
      const script = textOf("script", given.script ?? given.script_name);
      const skill = await skillToRun(forModel(library), skills.found.values(), id);
      const { runSkillScript } = await import("./run-script.ts");
      const input = inputOf(given.input);
      return forModelToRead(await runSkillScript({ ...skill, script, input, settings, owner, signal }));
    },
  };
}
