// The service `model`: a page's requests go on to the model, whose address, name and key stay here.
import { messageOf } from "../../core/diagnostic.ts";
import { assertJsonType } from "../json-type.ts";
import { Refusal, toResponse } from "../refusal.ts";
import { relay } from "./relay.ts";
import { readUpstream, type Upstream } from "./upstream.ts";

const NO_STORE = { "cache-control": "no-store" };

export function describeModel(): Response {
  try {
    readUpstream();
    return Response.json({ isConnected: true }, { headers: NO_STORE });
  } catch (error) {
    return Response.json({ isConnected: false, remedy: messageOf(error) }, { headers: NO_STORE });
  }
}

export async function forwardToModel(request: Request): Promise<Response> {
  assertJsonType(request);
  const body = (await request.json().catch(() => undefined)) as { messages?: unknown } | undefined;
  if (!Array.isArray(body?.messages)) throw new Refusal(400, 'The body must be JSON with "messages".');
  // A page that has gone, or pressed Stop, must not go on costing.
  return askModel(readUpstream(), body, request.signal);
}

/** The answer holds neither the key nor the address. */
export async function askModel(upstream: Upstream, body: object, signal?: AbortSignal | null): Promise<Response> {
  try {
    const response = await fetch(upstream.url, {
      method: "POST",
      headers: { "content-type": "application/json", ...(upstream.key && { authorization: `Bearer ${upstream.key}` }) },
      // Some gateways take `models` as a list to fall back on.
      body: JSON.stringify({ ...body, model: upstream.model, models: undefined }),
      signal,
    });
    return await relay(response, upstream);
  } catch (error) {
    const reason = (error as { cause?: { code?: string } }).cause?.code ?? "no connection";
    return toResponse(new Refusal(502, `The server could not reach the model (${reason}). Check SEAMWORK_MODEL_URL.`));
  }
}
