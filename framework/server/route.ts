import type { Context } from "hono";
import type { Service } from "../compiler/config.ts";
import type { Workspace } from "./workspace.ts";
import type { Workspaces } from "./workspaces.ts";

/** Who may call a route. `self` is the path's `:user`, and `member` and `manager` are of its `:group`. See `access.ts`. */
export type Access = "person" | "self" | "member" | "manager" | "admin";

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
  service?: Service | "accounts" | "admin";
  /** A route that does not say is closed to everyone. */
  access?: Access;
  /** For a page: what a browser shows to someone who has logged in, and is not let in. */
  refusalPage?(base: string, username: string): Promise<Response>;
  /** Its answer is sent although the call has ended the caller's login or rights. Any other is cut off. */
  mayEndLogin?: boolean;
  /** Of the body, where that is not 16 MB. */
  maxBytes?: number;
  /** It imports its service's code, so that a server loads only what is called. */
  answer(call: Call): Promise<Response> | Response;
}

/** The login itself. Nobody is known yet, so it has no workspace. */
export interface OpenRoute extends Omit<Route, "access" | "answer"> {
  access: "anyone";
  answer(context: Context, workspaces: Workspaces): Promise<Response>;
}
