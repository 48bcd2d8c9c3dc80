import type { Context } from "hono";
import { csrf } from "hono/csrf";
import type { Config } from "../../compiler/config.ts";
import { Refusal } from "../refusal.ts";

/** For a request that a browser could send, with its cookie, at the bidding of another site. */
export async function assertNotForged(context: Context, settings: Config): Promise<void> {
  const { req: request } = context;
  if (request.method === "GET" || request.method === "HEAD") return;
  const origin = request.header("origin");
  const site = request.header("sec-fetch-site");
  // No browser sent it: a form always has a type, and a script an origin.
  if (!origin && !site && !request.header("content-type")) return;

  const isOwn = (given: string): boolean => isOwnOrigin(given, request.header("host"), settings);
  const passesAsForm = await csrf({ origin: isOwn })(context, async () => {}).then(
    () => true,
    () => false,
  );
  // Hono leaves JSON to the browser's preflight, which a proxy that adds CORS headers would let through.
  const isFromElsewhere = site ? site !== "same-origin" : origin !== undefined && !isOwn(origin);
  if (passesAsForm && !isFromElsewhere) return;
  throw new Refusal(
    403,
    "This may have come from another site. Outside the app's own pages, send application/json, or use a bearer token.",
  );
}

/** Only the config says which scheme the app has behind a proxy. */
function isOwnOrigin(given: string, host: string | undefined, { origin }: Config): boolean {
  const url = URL.parse(given);
  if (origin && url?.hostname === new URL(origin).hostname) return given === origin;
  return url !== null && url.host === host;
}
