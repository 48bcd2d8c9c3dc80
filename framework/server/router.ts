import { TrieRouter } from "hono/router/trie-router";
import type { Site } from "../compiler/site.ts";
import { toPath } from "../core/paths.ts";
import type { OpenRoute, Route } from "./route.ts";
import { ROUTES, SITE_FILES } from "./routes.ts";

/** Clients of an API write its addresses both ways. For a page, the slash changes what its links mean. */
const API_WITH_LAST_SLASH = /^((?:v1|agents)\/.*)\/$/s;

const router = new TrieRouter<Route | OpenRoute>();
for (const route of ROUTES) router.add("ALL", route.path, route);

/** Most requests are for files, and need no search. */
const FIRST_NAMES = new Set(ROUTES.map(({ path }) => path.split("/")[1]));

export interface Match {
  route: Route | OpenRoute;
  params: Record<string, string>;
}

/** The routes that are switched on at a request's URL, whatever their method. */
export function routesAt(url: string, { base, services, settings, hasAdminPage }: Site): Match[] {
  const path = pathWithin(url, base);
  if (path === undefined) return [];
  if (!FIRST_NAMES.has(path.split("/", 1)[0])) return [{ route: SITE_FILES, params: {} }];
  const [found] = router.match("ALL", `/${path.replace(API_WITH_LAST_SLASH, "$1")}`);
  function isOn(service: Route["service"]): boolean | undefined {
    if (service === "accounts") return settings.accounts;
    if (service === "admin") return hasAdminPage;
    return service === undefined || services.includes(service);
  }
  return found
    .filter(([{ service }]) => isOn(service))
    .map(([route, params]) => ({ route, params: decoded(params as Record<string, string>) }));
}

/** The file that a request's URL names, such as `index.html`. `undefined` outside the base. */
export function nameOf(url: string, base: string): string | undefined {
  const path = pathWithin(url, base);
  return path === undefined ? undefined : toPath(path).replace(/(?<=^|\/)$/, "index.html");
}

function pathWithin(url: string, base: string): string | undefined {
  const pathname = url.replace(/^https?:\/\/[^/]*|\?.*/gs, "");
  return `${pathname}/`.startsWith(base) ? pathname.slice(base.length) : undefined;
}

function decoded(params: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(params).map(([name, value]) => [name, toPath(value)]));
}
