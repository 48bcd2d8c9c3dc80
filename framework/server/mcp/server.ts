// The skills as an MCP server, whatever the transport.
import { createRequire } from "node:module";
import { ProtocolError, ProtocolErrorCode, ResourceNotFoundError, Server } from "@modelcontextprotocol/server";
import { getMimeType } from "hono/utils/mime";
import { forModel } from "../../agent/access.ts";
import { decode, skillTools, textOf } from "../../agent/skill-tools.ts";
import { callTool, type Tool, type ToolResult } from "../../agent/tool.ts";
import { PACKAGE_ROOT } from "../../compiler/package-root.ts";
import { messageOf } from "../../core/diagnostic.ts";
import type { SkillLibrary } from "../../core/library.ts";
import { mayBeRounded } from "../../core/long-numbers.ts";
import { toPath } from "../../core/paths.ts";

const { version } = createRequire(import.meta.url)(`${PACKAGE_ROOT}/package.json`);

const LISTS = ["tools", "prompts", "resources"] as const;
export type List = (typeof LISTS)[number];

const ROUNDED: ToolResult = {
  text: "A number in the arguments is too large to arrive exactly. Send the argument that holds it as a string of JSON text.",
  isError: true,
};

export interface McpSource {
  /** Asked at each request, so that no answer is out of date. */
  library(): Promise<SkillLibrary>;
  /** Offered beside the skill tools. */
  tools?(library: SkillLibrary): Promise<Tool[]> | Tool[];
}

/** Makes a server for each client, and tells them all when a list has changed. */
export class SkillServers {
  readonly #source: McpSource;
  readonly #connected = new Set<Server>();
  /** Each list as it was at the last refresh. */
  #known: Promise<string[]>;

  constructor(source: McpSource) {
    this.#source = source;
    this.#known = this.#snapshot();
  }

  /** With `isLasting`, it hears of changes until it closes. */
  create(isLasting: boolean): Server {
    const capabilities = Object.fromEntries(LISTS.map((list) => [list, { listChanged: true }]));
    const server = new Server({ name: "seamwork", version }, { capabilities });
    server.setRequestHandler("tools/list", () => this.#listTools());
    server.setRequestHandler("tools/call", ({ params }, { mcpReq }) =>
      this.#call(params.name, params.arguments ?? {}, mcpReq.signal),
    );
    server.setRequestHandler("prompts/list", () => this.#listPrompts());
    server.setRequestHandler("prompts/get", ({ params }) => this.#getPrompt(params.name, params.arguments?.arguments));
    server.setRequestHandler("resources/list", () => this.#listResources());
    server.setRequestHandler("resources/templates/list", () => ({
      resourceTemplates: [
        { name: "skill-file", uriTemplate: "skill://{name}/{+path}", description: "A file of a skill" },
      ],
    }));
    server.setRequestHandler("resources/read", ({ params }) => this.#readResource(params.uri));
    if (isLasting) this.#connected.add(server);
    server.onclose = () => this.#connected.delete(server);
    return server;
  }

  /** Call it when files or tags have changed. Gives the lists that differ. */
  async refresh(): Promise<List[]> {
    const earlier = this.#known;
    this.#known = this.#snapshot();
    const [before, after] = await Promise.all([earlier, this.#known]);
    const changed = LISTS.filter((_, index) => before[index] !== after[index]);
    const notices = [...this.#connected].flatMap((server) =>
      changed.map((list) => server.notification({ method: `notifications/${list}/list_changed` })),
    );
    // A client may have gone, or not have finished connecting.
    await Promise.allSettled(notices);
    return changed;
  }

  /** Nobody waits for the first, so it must not reject. A client that asks for a list is told of the failure. */
  async #snapshot(): Promise<string[]> {
    const lists = await Promise.all([this.#listTools(), this.#listPrompts(), this.#listResources()]).catch(() => []);
    return lists.map((list) => JSON.stringify(list));
  }

  async #tools(): Promise<Tool[]> {
    const library = await this.#source.library();
    return [...(await skillTools(library)), ...((await this.#source.tools?.(library)) ?? [])];
  }

  async #listTools() {
    const tools = (await this.#tools()).map(({ name, description, inputSchema, isReadOnly }) => ({
      name,
      description,
      inputSchema,
      annotations: { readOnlyHint: Boolean(isReadOnly), openWorldHint: false },
    }));
    return { tools };
  }

  async #call(name: string, input: unknown, signal: AbortSignal) {
    const tool = (await this.#tools()).find((each) => each.name === name);
    if (!tool)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool "${name}" now. List them again.`);
    const { text, isError } = mayBeRounded(input) ? ROUNDED : await callTool(tool, input, signal);
    return { content: [{ type: "text" as const, text }], isError };
  }

  async #listPrompts() {
    const library = await this.#source.library();
    const prompts = (await library.commands()).map(({ name, description, argumentHint }) => ({
      name,
      description,
      arguments: [{ name: "arguments", description: argumentHint ?? "What to do with it", required: false }],
    }));
    return { prompts };
  }

  async #getPrompt(name: string, args = "") {
    try {
      const { text: body, skill } = await (await this.#source.library()).expand(name, args);
      const text = skill ? textOf({ ...skill, body }) : body;
      return {
        description: skill?.description,
        messages: [{ role: "user" as const, content: { type: "text" as const, text } }],
      };
    } catch (error) {
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, messageOf(error));
    }
  }

  // Some clients let a model read resources, so these are only what a model may load.
  async #listResources() {
    const { skills } = await forModel(await this.#source.library()).catalog();
    const resources = skills.map(({ id, name, description }) => ({
      uri: `skill://${encodeURIComponent(id)}/SKILL.md`,
      name,
      description,
      mimeType: "text/markdown",
    }));
    return { resources };
  }

  async #readResource(uri: string) {
    const library = forModel(await this.#source.library());
    const [, id = "", name = ""] = (/^skill:\/\/([^/]+)\/(.+)$/s.exec(uri) ?? []).map(toPath);
    try {
      if (`/${name}`.endsWith("/SKILL.md")) {
        const { body } = await library.read(`${id}/${name}`.slice(0, -"/SKILL.md".length));
        return { contents: [{ uri, mimeType: "text/markdown", text: body }] };
      }
      const bytes = await library.readResource(id, name);
      const text = decode(bytes);
      const content = text === undefined ? { blob: Buffer.from(bytes).toString("base64") } : { text };
      return { contents: [{ uri, mimeType: text === undefined ? getMimeType(name) : "text/plain", ...content }] };
    } catch (error) {
      throw new ResourceNotFoundError(uri, id ? messageOf(error) : "An address is skill://<name>/<path>.");
    }
  }
}
