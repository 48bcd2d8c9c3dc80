// The prompt, made anew for each call of the model. Other modules add to it through the two hook points.
import { joinSystem, joinTransient, systemSections, toolsOf, transientSections } from "seamwork/agent";
import { javascriptTool } from "./run-code.js";
import { noteServerTools, restoreSkills, skillsFor } from "./skills.js";

/** @typedef {{ agent: import("seamwork/agent").AgentDefinition, skills: Awaited<ReturnType<typeof space.skills.load>>[] }} Context */

export const buildOnscreenAgentSystemPromptSections = space.extend(
  import.meta,
  /** @param {Context} context */
  async function buildOnscreenAgentSystemPromptSections({ agent, skills }) {
    return { sections: systemSections(agent, skills) };
  },
);

export const buildOnscreenAgentTransientSections = space.extend(
  import.meta,
  /**
   * @param {Context} context
   * @returns {Promise<{ sections: import("seamwork/agent").TransientSection[] }>}
   */
  async function buildOnscreenAgentTransientSections({ skills }) {
    return { sections: transientSections(skills) };
  },
);

/** What a hook has left in a shape that cannot be sent is named, and the rest goes on. */
function usable(result, point, isFit, shape) {
  const file = `/mod/_core/onscreen_agent/llm.js/${point}`;
  if (!Array.isArray(result?.sections))
    throw new Error(`A hook of ${file} has left a result with no list of "sections".`);
  if (!result.sections.every(isFit)) {
    space.report({
      severity: "error",
      file,
      message: `has a hook that added a section which is left out. Each must be ${shape}.`,
    });
  }
  return result.sections.filter(isFit);
}

async function fromServer(agent, approve) {
  if (!space.app.services.includes("skills_api")) return { tools: [] };
  return (await import("./server-tools.js")).serverTools(agent, approve);
}

/** `approve` is asked before each run of code, and each call that reaches out. */
export async function buildPrompt(agent, approve) {
  await restoreSkills();
  const server = await fromServer(agent, approve);
  noteServerTools(agent, server.tools);
  const library = skillsFor(agent);
  const inPrompt = await library.inPrompt();
  const sections = usable(
    await buildOnscreenAgentSystemPromptSections({ agent, skills: inPrompt.system }),
    "buildOnscreenAgentSystemPromptSections",
    (section) => typeof section === "string",
    "a string",
  );
  const transient = joinTransient(
    usable(
      await buildOnscreenAgentTransientSections({ agent, skills: inPrompt.transient }),
      "buildOnscreenAgentTransientSections",
      (section) => typeof section?.content === "string",
      "{key, heading, content, order}",
    ),
  );

  if (server.refusal) sections.push(server.refusal);
  const inPage = agent.tools.includes("run_javascript") ? [javascriptTool(library, approve)] : [];
  return {
    system: joinSystem(sections),
    transient: transient.text,
    tools: await toolsOf(agent, library, [...inPage, ...server.tools]),
    parts: { system: sections, transient: transient.parts },
  };
}
