// A GET under the address rule, with its redirects.
import { Agent, buildConnector, fetch, type Response } from "undici";
import { connect, explainFailure } from "./connect.ts";
import { checkWebUrl } from "./url.ts";

export const USER_AGENT = "Seamwork";
const MAX_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];

/** With a connection for each request, HTTP/2 gains nothing, and a server that refuses it midway would fail. */
const startTls = buildConnector({ allowH2: false });

export interface DownloadOptions {
  allow: string[];
  /** After decompression. The rest is left unread. */
  maxBytes: number;
  signal: AbortSignal;
  /** Called before the first request and before each redirect's. It gives that request's headers, or throws. */
  prepare?(url: URL): Promise<Record<string, string>> | Record<string, string>;
}

export interface Download {
  /** After the redirects. */
  url: URL;
  status: number;
  contentType: string;
  bytes: Uint8Array;
  isCut: boolean;
}

export async function download(start: URL, options: DownloadOptions): Promise<Download> {
  let url = start;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const reply = await request(url, options);
    if (typeof reply !== "string") return reply;
    const next = URL.parse(reply, url.href);
    if (!next) throw new Error(`${url.href} redirects to something that is no address.`);
    url = checkWebUrl(next);
  }
  throw new Error(`${start.href} redirects more than ${MAX_REDIRECTS} times.`);
}

/** Gives the reply, or where it redirects to. */
async function request(url: URL, { allow, maxBytes, signal, prepare }: DownloadOptions): Promise<Download | string> {
  const headers = { "user-agent": USER_AGENT, ...(await prepare?.(url)) };
  const dispatcher = agentFor(url, allow, signal);
  try {
    const response = await fetch(url, { dispatcher, headers, signal, redirect: "manual" });
    const { status } = response;
    const location = response.headers.get("location");
    // Headers come as Latin-1, and servers write addresses in UTF-8.
    if (REDIRECTS.includes(status) && location !== null) return Buffer.from(location, "latin1").toString();
    const contentType = response.headers.get("content-type") ?? "";
    return { url, status, contentType, ...(await readUpTo(response, maxBytes)) };
  } catch (error) {
    signal.throwIfAborted();
    throw new Error(explainFailure(url, error), { cause: error });
  } finally {
    await dispatcher.destroy();
  }
}

/** One for each request, so that no connection that was allowed for one purpose is used for another. */
function agentFor(url: URL, allow: string[], signal: AbortSignal): Agent {
  return new Agent({
    connect(options, give) {
      connect(url, allow, signal).then(
        (httpSocket) =>
          url.protocol === "https:" ? startTls({ ...options, httpSocket }, give) : give(null, httpSocket),
        (error: Error) => give(error, null),
      );
    },
  });
}

async function readUpTo({ body }: Response, maxBytes: number): Promise<Pick<Download, "bytes" | "isCut">> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > maxBytes) break;
  }
  return { bytes: Buffer.concat(chunks, Math.min(size, maxBytes)), isCut: size > maxBytes };
}
