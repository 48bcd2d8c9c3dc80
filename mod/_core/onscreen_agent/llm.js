// The prompt, made anew for each call of the model. Other modules add to it through the two hook points.
import { finalTool, joinSystem, joinTransient, skillSection, skillTools } from "seamwork/agent";
import { javascriptTool } from "./run-code.js";
import { restoreSkills, skillsFor } from "./skills.js";

/** @typedef {{ agent: import("seamwork/agent").AgentDefinition, skills: Awaited<ReturnType<typeof space.skills.load>>[] }} Context */

export const buildOnscreenAgentSystemPromptSections = space.extend(
  import.meta,
  /** @param {Context} context */
  async function buildOnscreenAgentSystemPromptSections({ agent, skills }) {
    return { sections: [agent.instructions, ...skills.map((skill) => skillSection(skill))] };
  },
);

export const buildOnscreenAgentTransientSections = space.extend(
  import.meta,
  /**
   * @param {Context} context
   * @returns {Promise<{ sections: import("seamwork/agent").TransientSection[] }>}
   */
  async function buildOnscreenAgentTransientSections({ skills }) {
    const sections = skills.map((skill) => ({
      key: `skill:${skill.id}`,
      heading: skill.name,
      content: skillSection(skill),
      order: 0,
    }));
    return { sections };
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

/** `approve` is asked before each run of code. */
export async function buildPrompt(agent, approve) {
  await restoreSkills();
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

  const builtin = [javascriptTool(library, approve), finalTool].filter(({ name }) => agent.tools.includes(name));
  const forSkills = agent.availableSkills.length > 0 ? await skillTools(library, { hasPrompt: true }) : [];
  return {
    system: joinSystem(sections),
    transient: transient.text,
    tools: [...builtin, ...forSkills],
    parts: { system: sections, transient: transient.parts },
  };
}
