// The page's skills, as the agent has them.
import { withAllowList } from "seamwork/agent";
import { preference } from "./preferences.js";

/** The history says that these are in the prompt, so after a reload they must be again. */
const inPrompt = preference("skills");
const restored = new Set();
/** A run of code stands in for the page's own methods while it lasts. */
const pageSkills = { ...space.skills };

function note(id, isLoaded) {
  const others = (inPrompt.get() ?? []).filter((each) => each !== id);
  inPrompt.set(isLoaded ? [...others, id] : others);
  restored.add(id);
}

/** By agent: the names of the tools that the server last said it has. */
const onServer = new Map();

export function noteServerTools(agent, tools) {
  onServer.set(
    agent.id,
    tools.map(({ name }) => name),
  );
}

/** Until the server has been asked, the agent's file is believed. */
function toolNamesOf({ id, tools }) {
  const fromServer = onServer.get(id) ?? (space.app.services.includes("skills_api") ? tools : []);
  return tools.filter((name) => ["run_javascript", "final", ...fromServer].includes(name));
}

export function skillsFor(agent) {
  const library = withAllowList(pageSkills, agent.availableSkills, toolNamesOf(agent));
  return {
    ...library,

    async load(id) {
      const skill = await library.load(id);
      if (skill.placement !== "history") note(skill.id, true);
      return skill;
    },

    async unload(id) {
      const skill = await library.read(id).catch(() => ({ id }));
      note(skill.id, false);
      return library.unload(id);
    },
  };
}

/** A skill whose gate is shut now is tried again before the next request. */
export async function restoreSkills() {
  const pending = (inPrompt.get() ?? []).filter((id) => !restored.has(id));
  await Promise.allSettled(pending.map((id) => pageSkills.load(id).then(() => restored.add(id))));
}

export async function unloadSkills() {
  await Promise.all((inPrompt.get() ?? []).map((id) => pageSkills.unload(id)));
  inPrompt.set([]);
}
