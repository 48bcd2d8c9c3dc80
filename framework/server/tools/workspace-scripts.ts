import type { Tool } from "../../agent/tool.ts";
import type { SkillLibrary } from "../../core/library.ts";
import { homeLayerOf } from "../person.ts";
import type { Workspace } from "../workspace.ts";

/** `run_skill_script`, with this person's skills and their share of the queue. */
export async function scriptToolIn(workspace: Workspace, library: SkillLibrary): Promise<Tool> {
  const { scriptTool } = await import("../sandbox/script-tool.ts");
  const { skills } = await workspace.offer();
  return scriptTool(library, skills, workspace.host.site().settings, homeLayerOf(workspace.person).folder);
}
