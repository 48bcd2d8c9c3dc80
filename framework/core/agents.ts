import type { Skill } from "./catalog.ts";

/** The tools that run on the server, by the built-in skill that teaches them. */
export const SERVER_TOOL_GROUPS = {
  execute_code: ["start_shell", "execute_shell", "stop_shell"],
  web_search: ["search"],
  web_scrape: ["browsr_scrape", "browsr_crawl"],
  browser: ["browsr_browser", "browser_step"],
};
export const SERVER_TOOLS: readonly string[] = Object.values(SERVER_TOOL_GROUPS).flat();
/** What `tools.builtin` may name. The skill tools come with `available_skills`. */
export const BUILTIN_TOOLS: readonly string[] = ["run_javascript", "final", ...SERVER_TOOLS];
export const SCRIPT_TOOL = "run_skill_script";

/** One of an agent's `[[skills]]`, which tell other agents what it is good for. */
export interface CardSkill {
  id: string;
  name: string;
  description: string;
  tags: string[];
  examples: string[];
}

/** A file `ext/agents/<id>.md`. */
export interface AgentDefinition {
  id: string;
  name: string;
  description: string;
  version?: string;
  instructions: string;
  /** Ids or names, or `*` for all. */
  availableSkills: string[];
  tools: string[];
  skills: CardSkill[];
  /** How many model calls one message may take. */
  maxIterations: number;
}

export type SkillIdentity = Pick<Skill, "id" | "name"> & Partial<Pick<Skill, "metadata">>;

/** A skill brings the ones that are nested in it. */
export function isNamedBy(entry: string, { id, name }: SkillIdentity): boolean {
  return entry === id || entry === name || id.startsWith(`${entry}/`);
}

/** The words in `metadata.tools`, which may be a list or text. */
export function toolsNamedBy({ metadata }: SkillIdentity): string[] {
  const words = [metadata?.tools].flat().filter((word) => typeof word === "string");
  return words.flatMap((word) => word.match(/[^\s,]+/g) ?? []);
}

/** Other programs' tools do not count, since nothing here can tell who has those. */
export function missingTools(skill: SkillIdentity, tools: readonly string[]): string[] {
  return toolsNamedBy(skill).filter((tool) => BUILTIN_TOOLS.includes(tool) && !tools.includes(tool));
}

/** Why an agent may not have a skill, worded to follow "not allowed:". Without `tools`, the wildcard asks for none. */
export function whyDisallowed(
  skill: SkillIdentity,
  allowList: readonly string[],
  tools?: readonly string[],
): string | undefined {
  if (allowList.some((entry) => isNamedBy(entry, skill))) return undefined;
  if (!allowList.includes("*")) return "it is not among this agent's available_skills.";
  const missing = tools ? missingTools(skill, tools) : [];
  return missing.length > 0 ? `it needs tools that this agent lacks here (${missing.join(", ")}).` : undefined;
}

/** The server tools that an agent names and no agent of the shared app does. A person's file cannot switch one on. */
export function withheldTools(agent: AgentDefinition, shared: readonly AgentDefinition[]): string[] {
  return agent.tools.filter((tool) => SERVER_TOOLS.includes(tool) && !shared.some(({ tools }) => tools.includes(tool)));
}

export const WHY_WITHHELD =
  "an agent in a home or a group may use only those server tools that an agent of the app itself has.";
