// The one place that decides who may do what.
import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import type { Caller, Directory } from "./accounts/directory.ts";
import type { Door } from "./accounts/door.ts";
import type { Host } from "./host.ts";
import { LOCAL, type Person } from "./person.ts";
import { Refusal } from "./refusal.ts";
import type { Access, Route } from "./route.ts";
import type { Workspaces } from "./workspaces.ts";

interface Rule {
  allows(caller: Caller, params: Record<string, string>): boolean;
  /** Completes "This is only for". */
  whom: string;
}

const RULES: Record<Access, Rule> = {
  person: { whom: "those who have logged in", allows: () => true },
  self: {
    whom: "that user and admins",
    allows: ({ user }, params) => user.isAdmin || user.name === params.user?.toLowerCase(),
  },
  member: {
    whom: "the group's members and admins",
    allows: ({ user, groups }, { group = "" }) => user.isAdmin || groups.includes(group.toLowerCase()),
  },
  manager: {
    whom: "the group's managers and admins",
    allows: ({ user, managedGroups }, { group = "" }) => user.isAdmin || managedGroups.includes(group.toLowerCase()),
  },
  admin: { whom: "admins", allows: ({ user }) => user.isAdmin },
};

let doors: typeof import("./accounts/door.ts") | undefined;

/** Only with accounts on. Without, none of their code is loaded. */
export async function doorOf(workspaces: Workspaces): Promise<Door> {
  doors ??= await import("./accounts/door.ts");
  return doors.openDoor(workspaces);
}

/** The accounts as of this moment, for a request that has been admitted. It is the same object until they change. */
export function currentDirectory(host: Host): Directory | undefined {
  return host.site().settings.accounts ? doors?.doorAt(host.data)?.roster.current() : undefined;
}

/** For a server that starts with accounts. It throws if they cannot be read, and says what looks amiss. */
export async function checkAccounts(workspaces: Workspaces): Promise<void> {
  const { origin, proxies } = workspaces.host.site().settings;
  if ((await doorOf(workspaces)).directory().callers.size === 0) {
    const command = `seamwork user add NAME --admin --data ${JSON.stringify(workspaces.host.data)}`;
    console.error(`[seamwork] Nobody can log in yet. Add the first admin with: ${command}`);
  }
  if (workspaces.host.isProduction && origin?.startsWith("https:") && proxies.length === 0)
    console.error(
      '[seamwork] Name the proxy in "proxies" of seamwork.yaml, or the limit on logins takes everyone for one.',
    );
}

/** The caller, or for a browser the page that it gets instead. Any other refusal is thrown. */
export async function admit(
  route: Pick<Route, "access" | "service" | "mayEndLogin" | "refusalPage">,
  params: Record<string, string>,
  context: Context<{ Bindings: HttpBindings }>,
  workspaces: Workspaces,
): Promise<Person | Response> {
  const rule = route.access && RULES[route.access];
  if (!workspaces.host.site().settings.accounts) {
    if (route.access !== "person") throw closed();
    return LOCAL;
  }

  const door = await doorOf(workspaces);
  const visit = await door.receive(context);
  // Not `instanceof`: in `serve`, the global Response is Hono's own class, and not every response is one.
  if (!("caller" in visit)) return visit;
  if (!rule) throw closed();
  const isAllowed = (caller: Caller): boolean => rule.allows(caller, params);
  if (!isAllowed(visit.caller)) {
    const wantsPage = context.req.header("accept")?.includes("text/html");
    if (wantsPage && route.refusalPage) return route.refusalPage(workspaces.host.site().base, visit.caller.user.name);
    throw new Refusal(403, `This is only for ${rule.whom}.`);
  }
  door.letIn(context, visit, isAllowed, route);
  return visit.caller.person;
}

function closed(): Refusal {
  return new Refusal(403, "This route is closed.");
}
