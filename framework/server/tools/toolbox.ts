// The tools that run on the server, as one agent has them. The code of each is loaded when an agent first has it.
import { withAllowList } from "../../agent/access.ts";
import type { Tool } from "../../agent/tool.ts";
import {
  type AgentDefinition,
  SCRIPT_TOOL,
  SERVER_TOOL_GROUPS,
  WHY_WITHHELD,
  withheldTools,
} from "../../core/agents.ts";
import type { SkillLibrary } from "../../core/library.ts";
import type { Workspace } from "../workspace.ts";
import { scriptToolIn } from "./workspace-scripts.ts";

type Group = keyof typeof SERVER_TOOL_GROUPS;

const LOADERS: Record<Group, (workspace: Workspace) => Promise<Tool[]>> = {
  execute_code: async (workspace) => (await import("../sandbox/shell-tools.ts")).shellTools(workspace),
  web_search: async (workspace) => (await import("../web/search-tools.ts")).searchTools(workspace),
  web_scrape: async (workspace) => (await import("../web/scrape-tools.ts")).scrapeTools(workspace),
  browser: async (workspace) => (await import("../web/browser-tools.ts")).browserTools(workspace),
};

export class Toolbox {
  /** Which of the tools in the agent's file it does not get, and why. */
  readonly refusal: string | undefined;
  readonly #workspace: Workspace;
  readonly #agent: AgentDefinition;
  readonly #names: string[];
  /** Made once, since a tool may remember which session this agent has opened. */
  #named: Promise<Tool[]> | undefined;

  constructor(workspace: Workspace, agent: AgentDefinition) {
    this.#workspace = workspace;
    this.#agent = agent;
    const { offer, services } = workspace.host.site();
    const shared = offer?.sharedAgents ?? [];
    const hasSkills = ({ availableSkills }: AgentDefinition): boolean => availableSkills.length > 0;
    const appRunsScripts = services.includes("skills_api") || shared.some(hasSkills);
    const withheld = [...withheldTools(agent, shared), ...(hasSkills(agent) && !appRunsScripts ? [SCRIPT_TOOL] : [])];
    const wanted = [...agent.tools.filter((name) => name !== SCRIPT_TOOL), ...(hasSkills(agent) ? [SCRIPT_TOOL] : [])];
    this.#names = wanted.filter((name) => !withheld.includes(name));
    if (withheld.length > 0)
      this.refusal = `The agent "${agent.id}" does not get ${withheld.join(", ")}: ${WHY_WITHHELD}`;
  }

  /** The skills that the agent may see. Only in a page can it run JavaScript. */
  async library(tags: string[], { isInPage = false } = {}): Promise<SkillLibrary> {
    const tools = this.#names.filter((name) => isInPage || name !== "run_javascript");
    return withAllowList(await this.#workspace.library(tags), this.#agent.availableSkills, tools);
  }

  /** `library` is the agent's own. Without one it runs no scripts. */
  async tools(library?: SkillLibrary): Promise<Tool[]> {
    this.#named ??= this.#loadNamed();
    const named = await this.#named;
    if (!library || !this.#names.includes(SCRIPT_TOOL)) return named;
    return [...named, await scriptToolIn(this.#workspace, library)];
  }

  async #loadNamed(): Promise<Tool[]> {
    const has = (name: string): boolean => this.#names.includes(name);
    const groups = (Object.keys(LOADERS) as Group[]).filter((group) => SERVER_TOOL_GROUPS[group].some(has));
    const loaded = await Promise.all(groups.map((group) => LOADERS[group](this.#workspace)));
    return loaded.flat().filter(({ name }) => has(name));
  }
}
