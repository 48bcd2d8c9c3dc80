// The server's tools for an agent whose loop runs in a page.
import * as z from "zod";
import { callTool, type Tool } from "../../agent/tool.ts";
import { SCRIPT_TOOL, SERVER_TOOL_GROUPS } from "../../core/agents.ts";
import { skillPath } from "../../core/catalog.ts";
import type { SkillLibrary } from "../../core/library.ts";
import { readJson, validate } from "../json-body.ts";
import { assertJsonType } from "../json-type.ts";
import { Refusal } from "../refusal.ts";
import type { Call } from "../route.ts";
import type { Workspace } from "../workspace.ts";
import { findAgent } from "./find-agent.ts";
import { Toolbox } from "./toolbox.ts";

const NO_STORE = { "cache-control": "no-store" };
const TAGS = "must be a list of texts";
const bodySchema = z.object(
  { tags: z.array(z.string(TAGS), TAGS).default([]), input: z.unknown().default({}) },
  "must be a JSON object",
);

interface Opened {
  tools: Tool[];
  refusal?: string;
  input: unknown;
}

export async function listTools(call: Call): Promise<Response> {
  const opened = await open(call);
  const tools = opened.tools.map(({ name, description, inputSchema, aliases }) => ({
    name,
    description,
    inputSchema,
    aliases,
    needsApproval: reachesOut(name, call.workspace),
  }));
  return Response.json({ tools, refusal: opened.refusal }, { headers: NO_STORE });
}

export async function runTool(call: Call): Promise<Response> {
  const opened = await open(call);
  const { agent, tool: name } = call.params;
  const tool = opened.tools.find((each) => each.name === name);
  if (!tool)
    throw new Refusal(403, `The agent "${agent}" has no server tool "${name}". ${opened.refusal ?? ""}`.trim());
  // The signal ends the work when the page has gone, or pressed Stop.
  return Response.json(await callTool(tool, opened.input, call.request.signal), { headers: NO_STORE });
}

/** The page says only which agent it is and what its tags are. What the agent may do is read here, from its file. */
async function open(call: Call): Promise<Opened> {
  const { request, workspace } = call;
  assertJsonType(request);
  const data = validate(bodySchema, await readJson(request));
  const agent = await findAgent(call);

  const toolbox = new Toolbox(workspace, agent);
  const library = await toolbox.library(data.tags, { isInPage: true });
  const tools = await toolbox.tools((await listsScripts(library, workspace)) ? library : undefined);
  return { tools, refusal: toolbox.refusal, input: data.input };
}

/** Whether a listed skill, or one that is nested in it, has scripts. Most pages' agents are spared the tool. */
async function listsScripts(library: SkillLibrary, workspace: Workspace): Promise<boolean> {
  const listed = new Set((await library.catalog()).skills.map(({ id }) => id));
  const { index, found } = (await workspace.offer()).skills;
  return index.skills.some(
    (skill) =>
      listed.has(skill.id.split("/")[0] as string) &&
      found.get(skillPath(skill))?.files.some(([name]) => name.startsWith("scripts/")),
  );
}

/** Whether the model chooses an address, to which it could send what it has read in the page. */
function reachesOut(name: string, { host }: Workspace): boolean {
  const isInSandbox = name === SCRIPT_TOOL || name === "execute_shell";
  if (isInSandbox) return host.site().settings.sandbox.network;
  return [...SERVER_TOOL_GROUPS.web_scrape, ...SERVER_TOOL_GROUPS.browser].includes(name);
}
