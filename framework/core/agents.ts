import type { Skill } from "./catalog.ts";

/** What `tools.builtin` may name. The skill tools come with `available_skills`. */
export const BUILTIN_TOOLS = ["run_javascript", "final"] as const;

/** A file `ext/agents/<id>.md`. */
export interface AgentDefinition {
  id: string;
  name: string;
  description: string;
  instructions: string;
  /** Ids or names, or `*` for all. */
  availableSkills: string[];
  tools: string[];
  /** How many model calls one message may take. */
  maxIterations: number;
}

/** A skill brings the ones that are nested in it. */
export function isAllowed(allowList: readonly string[], { id, name }: Pick<Skill, "id" | "name">): boolean {
  return allowList.some((entry) => entry === "*" || entry === id || entry === name || id.startsWith(`${entry}/`));
}
