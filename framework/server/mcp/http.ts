import { randomUUID } from "node:crypto";
import {
  createMcpHandler,
  isInitializeRequest,
  type McpHttpHandler,
  WebStandardStreamableHTTPServerTransport as Session,
} from "@modelcontextprotocol/server";
import { LRUCache } from "lru-cache";
import { withoutToolSkills } from "../../agent/access.ts";
import type { Tool } from "../../agent/tool.ts";
import type { SkillLibrary } from "../../core/library.ts";
import type { Call } from "../route.ts";
import { scriptToolIn } from "../tools/workspace-scripts.ts";
import type { Workspace } from "../workspace.ts";
import { type McpSource, SkillServers } from "./server.ts";

/** Few clients end their session. Past this the one that has been quiet longest is closed, and its client starts anew. */
const MAX_SESSIONS = 200;

async function furtherTools(workspace: Workspace, library: SkillLibrary): Promise<Tool[]> {
  const { mcpTools = [], allowsScripts } = workspace.host;
  return allowsScripts ? [await scriptToolIn(workspace, library), ...mcpTools] : mcpTools;
}

export async function answerMcp({ request, workspace }: Call): Promise<Response> {
  const source = {
    library: async () => withoutToolSkills(await workspace.library()),
    tools: (library: SkillLibrary) => furtherTools(workspace, library),
  };
  return (await workspace.keep("mcp", () => new McpEndpoint(source))).answer(request);
}

/**
 * MCP at `/mcp`. The SDK serves today's protocol one request at a time. Clients of the 2025 protocol
 * hear of changes only within a session, so they get one.
 */
class McpEndpoint {
  readonly #servers: SkillServers;
  readonly #handler: McpHttpHandler;
  readonly #sessions = new LRUCache<string, Session>({
    max: MAX_SESSIONS,
    dispose(session, _id, reason) {
      if (reason === "evict") void session.close();
    },
  });

  constructor(source: McpSource) {
    this.#servers = new SkillServers(source);
    this.#handler = createMcpHandler(() => this.#servers.create(false));
  }

  async answer(request: Request): Promise<Response> {
    const id = request.headers.get("mcp-session-id");
    if (id !== null) return this.#resume(id, request);
    const body = await request
      .clone()
      .json()
      .catch(() => undefined);
    if (!isInitializeRequest(body)) return this.#handler.fetch(request);

    const session: Session = new Session({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (newId) => void this.#sessions.set(newId, session),
      onsessionclosed: (oldId) => void this.#sessions.delete(oldId),
    });
    await this.#servers.create(true).connect(session);
    const response = await session.handleRequest(request);
    if (!session.sessionId) await session.close();
    return response;
  }

  async refresh(): Promise<void> {
    for (const list of await this.#servers.refresh()) this.#handler.notify[`${list}Changed`]();
  }

  async close(): Promise<void> {
    await Promise.all([this.#handler, ...this.#sessions.values()].map((each) => each.close()));
  }

  #resume(id: string, request: Request): Promise<Response> | Response {
    const session = this.#sessions.get(id);
    if (session) return session.handleRequest(request);
    const error = { code: -32_001, message: "Session not found" };
    return Response.json({ jsonrpc: "2.0", id: null, error }, { status: 404 });
  }
}
