// `seamwork/agent`. The loop is an entry of its own, since it brings the AI SDK.
export type { AgentDefinition } from "../core/agents.ts";
export { forModel, withAllowList, withoutToolSkills } from "./access.ts";
export { type Entry, isUnfinished, newEntryId, toMessages } from "./conversation.ts";
export { completionsUrl } from "./endpoint.ts";
export {
  joinSystem,
  joinTransient,
  skillSection,
  systemSections,
  type TransientSection,
  toolsOf,
  transientSections,
} from "./prompt.ts";
export { skillTools } from "./skill-tools.ts";
export { callTool, finalTool, stringsSchema, type Tool } from "./tool.ts";
