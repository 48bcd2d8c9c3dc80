import { preference } from "./preferences.js";

const DEFAULT_ID = "onscreen";
const chosen = preference("agent");

/** The definitions that can be used. One id in two modules is left out, as a skill's would be. */
export async function listAgents() {
  const files = (await space.extensions.list("agents/*.md")).filter(({ data }) => data);
  return files.flatMap(({ path, data }) => {
    const rival = files.find((other) => other.path !== path && other.data.id === data.id);
    if (!rival) return data;
    space.report({ severity: "error", file: path, message: `is left out: ${rival.path} has the same id. Rename one.` });
    return [];
  });
}

/** The person's choice, or else the app's. No other agent stands in for the app's, since it may be allowed more. */
export async function currentAgent() {
  const agents = await listAgents();
  const id = space.config.get("agent", DEFAULT_ID);
  const agent = agents.find((each) => each.id === chosen.get()) ?? agents.find((each) => each.id === id);
  if (!agent) throw new Error(`There is no usable agent "${id}". Run "seamwork check" to see why.`);
  return agent;
}

export function chooseAgent(id) {
  chosen.set(id);
}
