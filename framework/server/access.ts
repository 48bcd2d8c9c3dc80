// The one place that decides who may do what.
import type { Context } from "hono";
import { LOCAL, type Person } from "./person.ts";
import type { Route } from "./route.ts";

/** The caller, or else the refusal. */
export function admit(route: Route, context: Context): Person | Response {
  return route.access ? LOCAL : context.json({ error: { message: "This route is closed." } }, 403);
}
