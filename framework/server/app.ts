import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { admit } from "./access.ts";
import type { Call, Route } from "./route.ts";
import { nameOf, routesAt } from "./router.ts";
import { SITE_FILES } from "./routes.ts";
import type { Workspaces } from "./workspaces.ts";

const MAX_BODY_BYTES = 16 * 2 ** 20;

/** The HTTP side of an app, mounted in both `dev` and `serve`. */
export function createApp(workspaces: Workspaces): Hono {
  const app = new Hono();
  app.notFound((context) => context.text("Not found", 404, { "cache-control": "no-store" }));

  app.all("*", (context) => {
    const { raw: request, url } = context.req;
    const site = workspaces.host.site();
    const matches = routesAt(url, site);
    const own = matches.filter(({ route }) => route !== SITE_FILES);
    const method = request.method === "HEAD" ? "GET" : request.method;
    const match = (own.length > 0 ? own : matches).find(({ route }) => route.method === method);
    if (!match)
      return own.length > 0
        ? refuseMethod(
            context,
            own.map(({ route }) => route),
          )
        : context.notFound();

    const person = admit(match.route, context);
    if (person instanceof Response) return person;
    const name = nameOf(url, site.base) as string;
    const call = { context, request, name, params: match.params, workspace: workspaces.of(person) };
    return method === "GET" ? match.route.answer(call) : answerWithinLimit(match.route, call);
  });
  return app;
}

function refuseMethod(context: Context, routes: Route[]): Response {
  const allow = routes.map(({ method }) => method).join(", ");
  return context.json({ error: { message: `This address takes ${allow}.` } }, 405, { allow });
}

async function answerWithinLimit(route: Route, call: Call): Promise<Response> {
  const { context } = call;
  const maxSize = route.maxBytes ?? MAX_BODY_BYTES;
  const onError = (): Response =>
    context.json({ error: { message: `The body is larger than ${maxSize} bytes.` } }, 413);
  let response: Response | undefined;
  const refusal = await bodyLimit({ maxSize, onError })(context, async () => {
    // A body of no stated length has been read to be measured, and the context has a new request for it.
    response = await route.answer({ ...call, request: context.req.raw });
  });
  return refusal ?? (response as Response);
}
