import { callTool, skillTools, withoutToolSkills } from "seamwork/agent";

/** While the overlay agent's code runs, `space.skills` has only that agent's skills. */
const skills = withoutToolSkills({ ...space.skills });
/** By name: `{description, controller}`. */
const registered = new Map();
let queue = Promise.resolve();
let isQueued = false;

async function execute(name, input) {
  const tool = (await skillTools(skills)).find((each) => each.name === name);
  // The browser would hide a thrown error's message from the agent.
  const { text, isError } = tool
    ? await callTool(tool, input)
    : { text: `There is no tool "${name}" now.`, isError: true };
  return isError ? `Error: ${text}` : text;
}

async function update() {
  isQueued = false;
  const tools = await skillTools(skills);
  for (const [name, { description, controller }] of registered) {
    if (tools.some((tool) => tool.name === name && tool.description === description)) continue;
    controller.abort();
    registered.delete(name);
  }
  for (const { name, description, inputSchema, isReadOnly } of tools.filter((tool) => !registered.has(tool.name))) {
    const controller = new AbortController();
    const tool = {
      name,
      description,
      inputSchema,
      annotations: { readOnlyHint: isReadOnly },
      execute: (input) => execute(name, input),
    };
    await document.modelContext.registerTool(tool, { signal: controller.signal });
    registered.set(name, { description, controller });
  }
}

function queueUpdate() {
  if (isQueued) return;
  isQueued = true;
  queue = queue.then(update).catch((error) => {
    const message = `could not offer the skill tools (${error.message}).`;
    space.report({ severity: "error", file: "/mod/_core/webmcp/register.js", message }, error);
  });
}

/** Keeps the browser's list of tools like the active skills, for as long as the page lasts. */
export function offerSkillTools() {
  queueUpdate();
  space.context.subscribe(queueUpdate);
  addEventListener("space:updated", queueUpdate);
}
