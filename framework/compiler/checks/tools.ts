// The tools that agents and skills name.
import {
  type AgentDefinition,
  BUILTIN_TOOLS,
  SCRIPT_TOOL,
  SERVER_TOOLS,
  toolsNamedBy,
  WHY_WITHHELD,
  withheldTools,
} from "../../core/agents.ts";
import { skillPath } from "../../core/catalog.ts";
import type { Diagnostic } from "../../core/diagnostic.ts";
import { didYouMeanIfNear, findTypo } from "../../core/nearest.ts";
import { CONFIG_FILE } from "../../core/paths.ts";
import { runsServerTools } from "../agent-tools.ts";
import type { Config } from "../config.ts";
import type { Model } from "../model.ts";
import { lineAt, readData } from "../text.ts";

const SKILL_TOOLS = ["load_skill", "search_skills", "read_skill_resource", SCRIPT_TOOL];

/** Why a tool in an agent's file cannot work as the app is set up, worded to follow "which". */
export function findToolProblem(
  tool: string,
  agent: AgentDefinition,
  shared: AgentDefinition[],
  config: Config,
): { severity: Diagnostic["severity"]; reason: string } | undefined {
  if (SKILL_TOOLS.includes(tool) && agent.availableSkills.length === 0)
    return { severity: "error", reason: "comes only with available_skills." };
  if (!SKILL_TOOLS.includes(tool) && !BUILTIN_TOOLS.includes(tool)) {
    const others = didYouMeanIfNear(tool, BUILTIN_TOOLS) || ` The tools are ${BUILTIN_TOOLS.join(", ")}.`;
    return { severity: "error", reason: `is unknown.${others}` };
  }
  if ((SERVER_TOOLS.includes(tool) || tool === SCRIPT_TOOL) && !runsServerTools(config)) {
    const remedy = `Add skills_api (for the page) or a2a to the services in ${CONFIG_FILE}.`;
    return { severity: "warning", reason: `runs on the server, where no service offers it. ${remedy}` };
  }
  if (withheldTools(agent, shared).includes(tool))
    return { severity: "warning", reason: `is withheld: ${WHY_WITHHELD}` };
  if (tool === "search" && !config.web.searxng)
    return { severity: "warning", reason: `has nowhere to search. Set web.searxng in ${CONFIG_FILE}.` };
  return undefined;
}

/** A misspelt tool would have its skill listed for agents that cannot follow it. */
export function checkToolsOfSkills({ skills }: Model): Diagnostic[] {
  return skills.index.skills.flatMap((skill) =>
    toolsNamedBy(skill).flatMap((tool): Diagnostic[] => {
      const meant = !BUILTIN_TOOLS.includes(tool) && findTypo(tool, BUILTIN_TOOLS);
      if (!meant) return [];
      const file = skillPath(skill);
      const text = readData(skills.found.get(file)?.location ?? "");
      const line = lineAt(text, Math.max(0, text.indexOf(tool, text.indexOf("tools"))));
      const message = `has "${tool}" in metadata.tools, which is no tool. Did you mean "${meant}"?`;
      return [{ severity: "warning", file, line, message }];
    }),
  );
}
