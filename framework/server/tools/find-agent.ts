import type { AgentDefinition } from "../../core/agents.ts";
import { didYouMeanIfNear } from "../../core/nearest.ts";
import { Refusal } from "../refusal.ts";
import type { Call } from "../route.ts";

/** The agent that the path names, by its file's id or else by its name. */
export async function findAgent({ params, workspace }: Call): Promise<AgentDefinition> {
  const wanted = params.agent as string;
  const { agents } = await workspace.offer();
  const ids = agents.map(({ id }) => id);
  const [agent, rival] = agents.filter(({ id, name }) => (ids.includes(wanted) ? id : name) === wanted);
  if (agent && !rival) return agent;

  const message = agent
    ? `The agent "${wanted}" is ambiguous: two files have that id or name. Rename one.`
    : `There is no agent "${wanted}".${didYouMeanIfNear(wanted, ids) || ' If it has a file, "seamwork check" says why.'}`;
  throw new Refusal(agent ? 409 : 404, message);
}
