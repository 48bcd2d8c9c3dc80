// The module of the built-in skills, which an app gets by asking for what they teach.
import { type AgentDefinition, SERVER_TOOL_GROUPS, SERVER_TOOLS } from "../core/agents.ts";
import { resolveTree } from "../core/tree.ts";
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
  const asks = ({ tools, availableSkills }: AgentDefinition): boolean =>
    tools.some((tool) => SERVER_TOOLS.includes(tool)) || availableSkills.some((skill) => SKILLS.includes(skill));
  const appLayers = layers.filter(({ level }) => level > 0);
  return runsServerTools(config) || sharedAgents(appLayers, disabled).some(asks);
}

/** The agents of the app itself, also where a person's layer has replaced one. */
export function sharedAgents(layers: readonly FolderLayer[], disabled: readonly string[]): AgentDefinition[] {
  const shared = layers
    .filter(({ isPersonal }) => !isPersonal)
    .map(({ level, files }) => ({ level, files: files.filter(({ source }) => source.includes("/ext/agents/")) }));
  return [...resolveTree(shared, disabled).files.values()].flatMap(({ path, location }) => {
    const id = agentIdOf(path);
    try {
      return id ? parseAgentFile(readData(location), id).agent : [];
    } catch {
      // It is reported where the agents are listed.
      return [];
    }
  });
}

/** The module comes unasked, so it must not hide, or conflict with, a skill that the app calls by the same id. */
export function withoutReplaced<T extends { id: string; modulePath: string; isCommand?: boolean }>(skills: T[]): T[] {
  const isReplaced = (id: string): boolean =>
    skills.some((other) => other.id === id && other.modulePath !== AGENT_TOOLS && !other.isCommand);
  return skills.filter(({ id, modulePath }) => modulePath !== AGENT_TOOLS || !isReplaced(id));
}
