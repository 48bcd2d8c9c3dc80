// The tools that the app's server runs for the agent. This is loaded only where the service `skills_api` is on.
import { askServer } from "./server.js";

const QUESTION = "Let the server make this call?";
const WARNING = "What it holds may reach another site.";

function post(agent, path, body, signal) {
  return askServer(`api/agents/${encodeURIComponent(agent.id)}/tools${path}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ tags: space.context.tags(), ...body }),
    signal,
  });
}

/** Gives `{tools, refusal}`. `approve` is asked before each call that can reach an address of the model's choosing. */
export async function serverTools(agent, approve) {
  const { tools, refusal } = await post(agent, "", {});
  if (refusal)
    space.report({ severity: "warning", file: `ext/agents/${agent.id}.md`, message: `lacks tools. ${refusal}` });

  const toTool = ({ needsApproval, ...tool }) => ({
    ...tool,
    async run(input, signal) {
      const shown = `${tool.name} ${JSON.stringify(input, null, 2)}`;
      if (needsApproval && !(await approve(shown, signal, { question: QUESTION, warning: WARNING })))
        throw new Error("The person did not allow this call, and it was not made.");
      const { text, isError } = await post(agent, `/${tool.name}`, { input }, signal);
      if (isError) throw new Error(text);
      return text;
    },
  });
  return { tools: tools.map(toTool), refusal };
}
