import { MAX_FILE_BYTES } from "../../home/protocol.ts";
import type { Access, Call, OpenRoute, Route } from "../route.ts";

type Api = typeof import("./api.ts");
type NameOf<Answer> = { [Name in keyof Api]: Api[Name] extends Answer ? Name : never }[keyof Api];

const common = { service: "accounts", maxBytes: 64 * 2 ** 10 } as const;

function open(method: Route["method"], path: string, name: NameOf<OpenRoute["answer"]>): OpenRoute {
  const answer: OpenRoute["answer"] = async (context, workspaces) =>
    (await import("./api.ts"))[name](context, workspaces);
  return { ...common, method, path, access: "anyone", answer };
}

function route(method: Route["method"], path: string, access: Access, name: NameOf<Route["answer"]>): Route {
  const answer = async (call: Call): Promise<Response> => (await import("./api.ts"))[name](call);
  // A change checks the caller's rights again as it is stored.
  return { ...common, method, path, access, answer, mayEndLogin: method !== "GET" };
}

function groupFiles(method: Route["method"], access: Access, name: NameOf<Route["answer"]>): Route {
  return { ...route(method, "/api/groups/:group/files/*", access, name), maxBytes: MAX_FILE_BYTES, mayEndLogin: false };
}

export const ACCOUNT_ROUTES: (Route | OpenRoute)[] = [
  open("GET", "/login", "showForm"),
  open("POST", "/login", "logInWithForm"),
  open("POST", "/api/login", "logInWithJson"),
  route("POST", "/api/logout", "person", "logOut"),
  route("GET", "/api/me", "person", "showMe"),
  route("POST", "/api/password", "person", "setPassword"),

  route("GET", "/api/users", "admin", "listUsers"),
  route("POST", "/api/users", "admin", "addUser"),
  route("PUT", "/api/users/:user", "admin", "changeUser"),
  route("DELETE", "/api/users/:user", "admin", "removeUser"),
  route("PUT", "/api/users/:user/password", "self", "setPassword"),
  route("GET", "/api/users/:user/tokens", "self", "listTokens"),
  route("POST", "/api/users/:user/tokens", "self", "addToken"),
  route("DELETE", "/api/users/:user/tokens/:token", "self", "revokeToken"),
  route("GET", "/api/users/:user/modules", "self", "listModules"),
  route("PUT", "/api/users/:user/modules/:author/:repo", "self", "switchModule"),

  route("GET", "/api/groups", "admin", "listGroups"),
  route("POST", "/api/groups", "admin", "addGroup"),
  route("GET", "/api/groups/:group", "member", "showGroup"),
  route("DELETE", "/api/groups/:group", "admin", "removeGroup"),
  route("PUT", "/api/groups/:group/members/:user", "admin", "setMember"),
  route("DELETE", "/api/groups/:group/members/:user", "admin", "removeMember"),
  route("GET", "/api/groups/:group/modules", "member", "listModules"),
  route("PUT", "/api/groups/:group/modules/:author/:repo", "manager", "switchModule"),
  groupFiles("GET", "member", "readGroupFile"),
  groupFiles("PUT", "manager", "writeGroupFile"),
  groupFiles("DELETE", "manager", "deleteGroupFile"),
];
