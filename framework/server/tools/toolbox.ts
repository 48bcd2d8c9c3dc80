// The tools that run on the server, as one agent has them. The code of each is loaded when an agent first has it.
import { withAllowList } from "../../agent/access.ts";
import type { Tool } from "../../agent/tool.ts";
import { type AgentDefinition, SERVER_TOOL_GROUPS, WHY_WITHHELD, withheldTools } from "../../core/agents.ts";
import type { SkillLibrary } from "../../core/library.ts";
import type { Workspace } from "../workspace.ts";

type Group = keyof typeof SERVER_TOOL_GROUPS;

const LOADERS: Partial<Record<Group, (workspace: Workspace) => Promise<Tool[]>>> = {
  web_search: async (workspace) => (await import("../web/search-tools.ts")).searchTools(workspace),
};

export class Toolbox {
  /** Which of the tools in the agent's file it does not get, and why. */
  readonly refusal: string | undefined;
  readonly #workspace: Workspace;
  readonly #agent: AgentDefinition;
  readonly #names: string[];

  constructor(workspace: Workspace, agent: AgentDefinition) {
    this.#workspace = workspace;
    this.#agent = agent;
    const withheld = withheldTools(agent, workspace.host.site().offer?.agents ?? []);
    this.#names = agent.tools.filter((name) => !withheld.includes(name));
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
    const groups = (Object.keys(LOADERS) as Group[]).filter((group) =>
      SERVER_TOOL_GROUPS[group].some((name) => this.#names.includes(name)),
    );
    const loaded = await Promise.all(groups.map((group) => LOADERS[group]?.(this.#workspace) ?? []));
    const named = loaded.flat().filter(({ name }) => this.#names.includes(name));
    void library;
    return named;
  }
}
