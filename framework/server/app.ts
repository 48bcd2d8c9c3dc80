import type { HttpBindings } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { admit } from "./access.ts";
import { limitBody } from "./body-limit.ts";
import { Refusal, toResponse } from "./refusal.ts";
import type { Call, OpenRoute, Route } from "./route.ts";
import { type Match, nameOf, routesAt } from "./router.ts";
import { SITE_FILES } from "./routes.ts";
import type { Workspaces } from "./workspaces.ts";

const MAX_BODY_BYTES = 16 * 2 ** 20;

type App = Hono<{ Bindings: HttpBindings }>;

/** The HTTP side of an app, mounted in both `dev` and `serve`. */
export function createApp(workspaces: Workspaces): App {
  const app: App = new Hono();
  app.onError(toResponse);
  app.notFound((context) => context.text("Not found", 404, { "cache-control": "no-store" }));

  app.all("*", async (context) => {
    const { url } = context.req;
    const site = workspaces.host.site();
    const matches = routesAt(url, site);
    const own = matches.filter(({ route }) => route !== SITE_FILES);
    const method = context.req.method === "HEAD" ? "GET" : context.req.method;
    const match = (own.length > 0 ? own : matches).find(({ route }) => route.method === method);
    const { route, params } = match ?? { route: refusalAmong(own), params: {} };
    if (route.access === "anyone") return withinLimit(route, context, () => route.answer(context, workspaces));

    const person = await admit(route, params, context, workspaces);
    if (!("layers" in person)) return person;
    const call = { context, name: nameOf(url, site.base) as string, params, workspace: workspaces.of(person) };
    // A body of no stated length has been read to be measured, and the context has a new request for it.
    return withinLimit(route, context, () => route.answer({ ...call, request: context.req.raw }));
  });
  return app;
}

/** It is a route, so that only those who are let in learn what is there. */
function refusalAmong(others: Match[]): Route {
  const allow = [...new Set(others.map(({ route }) => route.method))].join(", ");
  function answer({ context }: Call): Promise<Response> | Response {
    if (!allow) return context.notFound();
    const response = toResponse(new Refusal(405, `This address takes ${allow}.`));
    response.headers.set("allow", allow);
    return response;
  }
  return { ...SITE_FILES, answer };
}

function withinLimit(
  route: Route | OpenRoute,
  context: Context,
  answer: () => Promise<Response> | Response,
): Promise<Response> | Response {
  if (route.method === "GET") return answer();
  return limitBody(context.req.raw, route.maxBytes ?? MAX_BODY_BYTES).then((request) => {
    context.req.raw = request;
    return answer();
  });
}
