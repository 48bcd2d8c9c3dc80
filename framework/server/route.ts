import type { Context } from "hono";
import type { Service } from "../compiler/config.ts";
import type { Workspace } from "./workspace.ts";

/** Who may call a route. */
export type Access = "person";

/** A request that has been admitted. */
export interface Call {
  context: Context;
  request: Request;
  /** The path under the base, decoded, such as `index.html`. */
  name: string;
  /** What the path's `:names` stand for, decoded. */
  params: Record<string, string>;
  workspace: Workspace;
}

export interface Route {
  method: "GET" | "POST" | "PUT" | "DELETE";
  /** Under the app's base, in Hono's notation. */
  path: string;
  /** What `seamwork.yaml` must switch on. Without it the route is not there. */
  service?: Service;
  /** A route that does not say is closed to everyone. */
  access?: Access;
  /** Of the body, where that is not 16 MB. */
  maxBytes?: number;
  /** It imports its service's code, so that a server loads only what is called. */
  answer(call: Call): Promise<Response> | Response;
}
