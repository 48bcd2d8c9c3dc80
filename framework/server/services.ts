// What `dev` and `serve` offer beside files. A service's code is loaded by its first request.
import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { Tool } from "../agent/tool.ts";
import type { Service } from "../compiler/config.ts";
import { UserError } from "../compiler/errors.ts";
import type { Site } from "../compiler/site.ts";
import { libraryOnDisk } from "../compiler/skills/content.ts";
import type { SkillLibrary } from "../core/library.ts";
import { FILES_PATH, MAX_CALL_BYTES } from "../home/protocol.ts";
import { openData } from "./files/data.ts";
import { isLoopback } from "./guard.ts";
import type { McpEndpoint } from "./mcp/http.ts";

const MAX_BODY_BYTES = 16 * 2 ** 20;

const ROUTES = new Map<string, Service>([
  ["mcp", "mcp"],
  ["api/model", "model"],
  ["api/model/chat/completions", "model"],
  [FILES_PATH, "files"],
]);

function limitBody(name: string): MiddlewareHandler {
  const maxSize = MAX_BODY_BYTES + (name === FILES_PATH ? MAX_CALL_BYTES : 0);
  const message = `The body is larger than ${maxSize} bytes.`;
  return bodyLimit({ maxSize, onError: (context) => context.json({ error: { message } }, 413) });
}

export interface ServiceHost {
  site(): Site;
  data: string;
  /** Resolves once the app has the changes to these files or folders of the home, each given as its names. */
  takeUpModules(changed: string[][]): Promise<void>;
  /** The tags of an open page, in place of the defaults. */
  liveTags?(): string[] | undefined;
  mcpTools?: Tool[];
}

/** Nothing asks who is calling, so services are only for the person at this machine. */
export function assertServicesArePrivate(services: readonly string[], host: string, isSingleUser: boolean): void {
  const named = `seamwork.yaml names the services ${services.join(", ")}, which anyone who can reach the server may use.`;
  if (services.length > 0 && !isLoopback(host))
    throw new UserError(`${named} They need a loopback host, and not ${host}.`);
  if (services.length > 0 && !isSingleUser) {
    throw new UserError(`${named} If that is only you, and no proxy leads to it, start it with --single-user.`);
  }
}

export class Services {
  readonly #host: ServiceHost;
  #mcp: Promise<McpEndpoint> | undefined;
  #offered: Site["mcp"];

  constructor(host: ServiceHost) {
    this.#host = host;
  }

  /** Whether a service that is on answers at `name`. */
  has(name: string): boolean {
    const service = ROUTES.get(name);
    return service !== undefined && this.#host.site().services.includes(service);
  }

  async answer(name: string, context: Context): Promise<Response> {
    let response: Response | undefined;
    const refusal = await limitBody(name)(context, async () => {
      response = await this.#route(name, context.req.raw);
    });
    return refusal ?? response ?? context.text("Method not allowed", 405);
  }

  /** Call it when the site or the live tags have changed. */
  async refresh(): Promise<void> {
    await (await this.#mcp)?.refresh();
  }

  async close(): Promise<void> {
    await (await this.#mcp)?.close();
  }

  async #route(name: string, request: Request): Promise<Response | undefined> {
    if (name === "mcp") {
      const source = { library: () => this.#library(), tools: this.#host.mcpTools };
      this.#mcp ??= import("./mcp/http.ts").then(({ McpEndpoint }) => new McpEndpoint(source));
      return (await this.#mcp).answer(request);
    }
    if (name === FILES_PATH) {
      const { answerFiles } = await import("./files/service.ts");
      const home = () => openData(this.#host.data);
      return request.method === "POST"
        ? answerFiles(request, home, (changed) => this.#host.takeUpModules(changed))
        : undefined;
    }
    const { describeModel, forwardToModel } = await import("./model/proxy.ts");
    if (name === "api/model") return request.method === "GET" ? describeModel() : undefined;
    return request.method === "POST" ? forwardToModel(request) : undefined;
  }

  #library(): SkillLibrary {
    const { mcp, base } = this.#host.site();
    // The service may have been switched off under a session, which then gets no more answers.
    this.#offered = mcp ?? this.#offered;
    const { skills, tags } = this.#offered as NonNullable<Site["mcp"]>;
    return libraryOnDisk(skills, () => this.#host.liveTags?.() ?? tags, base);
  }
}
