// The model's reply as a caller gets it: without the model's name, its address or the key.
import { Refusal, toResponse } from "../refusal.ts";
import type { Upstream } from "./upstream.ts";

const HIDDEN = "[hidden]";
const MIN_REAL_KEY = 8;

export async function relay(response: Response, upstream: Upstream): Promise<Response> {
  const { status } = response;
  const headers = new Headers({
    "cache-control": "no-store",
    "x-accel-buffering": "no",
    "x-content-type-options": "nosniff",
  });
  for (const name of ["content-type", "retry-after"])
    if (response.headers.has(name)) headers.set(name, response.headers.get(name) ?? "");
  if (response.ok) {
    const body = response.body && endingQuietly(response.body);
    return new Response(body && byLine(body, (line) => concealed(line, upstream)), { status, headers });
  }

  const text = await response.text();
  // A refusal often quotes a part of the key.
  if (status === 401 || status === 403)
    return toResponse(new Refusal(status, "The model's server refused SEAMWORK_MODEL_KEY."));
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
        const lines = decoder.decode(chunk, { stream: true }).split("\n");
        lines[0] = rest + lines[0];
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
