// The module of the built-in skills, which an app gets by asking for what they teach.
import { SERVER_TOOL_GROUPS, SERVER_TOOLS } from "../core/agents.ts";
import { canonicalPath } from "../core/paths.ts";
import { isDisabled, type LayerFile } from "../core/tree.ts";
import { agentIdOf, parseAgentFile } from "./agent-file.ts";
import type { Config } from "./config.ts";
import type { FolderLayer } from "./layers.ts";
import { readData } from "./text.ts";

export const AGENT_TOOLS = "/mod/_core/agent_tools";
const SKILLS = [...Object.keys(SERVER_TOOL_GROUPS), "data_analysis"];

/** Whether a service is on through which an agent reaches the server's tools. */
export function runsServerTools({ services }: Pick<Config, "services">): boolean {
  return services.includes("skills_api") || services.includes("a2a");
}

export function wantsAgentTools(config: Config, layers: readonly FolderLayer[], disabled: readonly string[]): boolean {
  if (runsServerTools(config)) return true;
  const appLayers = layers.filter(({ level, isPersonal }) => level > 0 && !isPersonal);
  return appLayers.some(({ files }) => files.some((file) => namesAgentTools(file, disabled)));
}

function namesAgentTools({ source, location }: LayerFile, disabled: readonly string[]): boolean {
  const id = source.includes("/ext/agents/") && agentIdOf(source);
  if (!id || isDisabled(canonicalPath(source), disabled)) return false;
  try {
    const { tools, availableSkills } = parseAgentFile(readData(location), id).agent;
    return tools.some((tool) => SERVER_TOOLS.includes(tool)) || availableSkills.some((skill) => SKILLS.includes(skill));
  } catch {
    // It is reported where the agents are listed.
    return false;
  }
}

/** The module comes unasked, so it must not hide, or conflict with, a skill that the app calls by the same id. */
export function withoutReplaced<T extends { id: string; modulePath: string; isCommand?: boolean }>(skills: T[]): T[] {
  const isReplaced = (id: string): boolean =>
    skills.some((other) => other.id === id && other.modulePath !== AGENT_TOOLS && !other.isCommand);
  return skills.filter(({ id, modulePath }) => modulePath !== AGENT_TOOLS || !isReplaced(id));
}
