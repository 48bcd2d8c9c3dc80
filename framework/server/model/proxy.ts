// The service `model`: a page's requests go on to the model, whose address, name and key stay here.
import { completionsUrl } from "../../agent/endpoint.ts";
import { messageOf } from "../../core/diagnostic.ts";

const NO_STORE = { "cache-control": "no-store" };
const HIDDEN = "[hidden]";
const MIN_REAL_KEY = 8;

interface Upstream {
  url: string;
  model: string;
  key: string;
}

/** Throws what the person who runs the server has to do. */
export function readUpstream(): Upstream {
  const { SEAMWORK_MODEL_URL: url, SEAMWORK_MODEL: model, SEAMWORK_MODEL_KEY: key = "" } = process.env;
  if (!url || !model) {
    const missing = [!url && "SEAMWORK_MODEL_URL", !model && "SEAMWORK_MODEL"].filter(Boolean).join(" and ");
    throw new Error(`Start the server with ${missing} set, and SEAMWORK_MODEL_KEY if the model needs a key.`);
  }
  if (!/^[!-~]*$/.test(key.trim())) throw new Error("SEAMWORK_MODEL_KEY holds a character that no key has.");
  try {
    return { url: completionsUrl(url), model: model.trim(), key: key.trim() };
  } catch (error) {
    throw new Error(`SEAMWORK_MODEL_URL is not valid. ${messageOf(error)}`);
  }
}

/** In the form that clients of such endpoints read. */
function failure(status: number, message: string): Response {
  return Response.json({ error: { message } }, { status, headers: NO_STORE });
}

export function describeModel(): Response {
  try {
    readUpstream();
    return Response.json({ isConnected: true }, { headers: NO_STORE });
  } catch (error) {
    return Response.json({ isConnected: false, remedy: messageOf(error) }, { headers: NO_STORE });
  }
}

export async function forwardToModel(request: Request): Promise<Response> {
  // Another site's form cannot send this type without asking first.
  if (!request.headers.get("content-type")?.startsWith("application/json"))
    return failure(415, "Send application/json.");
  const body = await request.json().catch(() => undefined);
  if (!Array.isArray((body as { messages?: unknown })?.messages))
    return failure(400, 'The body must be JSON with "messages".');

  let upstream: Upstream;
  try {
    upstream = readUpstream();
  } catch (error) {
    return failure(503, messageOf(error));
  }
  // A page that has gone, or pressed Stop, must not go on costing.
  return askModel(upstream, body as object, request.signal);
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
    return failure(502, `The server could not reach the model (${reason}). Check SEAMWORK_MODEL_URL.`);
  }
}

async function relay(response: Response, upstream: Upstream): Promise<Response> {
  const { status } = response;
  const headers = new Headers({ ...NO_STORE, "x-accel-buffering": "no", "x-content-type-options": "nosniff" });
  for (const name of ["content-type", "retry-after"])
    if (response.headers.has(name)) headers.set(name, response.headers.get(name) ?? "");
  if (response.ok) {
    const body = response.body && endingQuietly(response.body);
    return new Response(body && byLine(body, (line) => concealed(line, upstream)), { status, headers });
  }

  const text = await response.text();
  // A refusal often quotes a part of the key.
  if (status === 401 || status === 403) return failure(status, "The model's server refused SEAMWORK_MODEL_KEY.");
  return new Response(withoutSecrets(text, upstream), { status, headers });
}

/** Each chunk of a reply names the model, and some gateways say 200 and then put an error in the stream. */
function concealed(line: string, upstream: Upstream): string {
  const safe = /"error"\s*:\s*[{"]/.test(line) ? withoutSecrets(line, upstream) : line;
  return safe.replace(/("model"\s*:\s*)"(?:[^"\\]|\\.)*"/, '$1"default"');
}

function withoutSecrets(text: string, { url, key }: Upstream): string {
  // Local servers take any key, and one such as "x" must not be cut out of the words that say what is wrong.
  const isInWord = (at: number): boolean => /[a-z]/i.test((text[at - 1] ?? "") + (text[at + key.length] ?? ""));
  const hide = (found: string, at: number): string => (key.length < MIN_REAL_KEY && isInWord(at) ? found : HIDDEN);
  return (key ? text.replaceAll(key, hide) : text).replaceAll(new URL(url).host, HIDDEN);
}

function byLine(body: ReadableStream<Uint8Array>, change: (line: string) => string): ReadableStream<Uint8Array> {
  const decoder = new TextDecoder();
  let rest = "";
  return body.pipeThrough(
    new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output) {
        const lines = (rest + decoder.decode(chunk, { stream: true })).split("\n");
        rest = lines.pop() as string;
        for (const line of lines) output.enqueue(Buffer.from(`${change(line)}\n`));
      },
      flush: (output) => output.enqueue(Buffer.from(change(rest))),
    }),
  );
}

/** A stream that breaks just ends. The page sees that the reply has no end, and no stack trace is sent or printed. */
function endingQuietly(body: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  body.pipeTo(writable, { preventAbort: true }).catch(() => writable.close().catch(() => {}));
  return readable;
}
