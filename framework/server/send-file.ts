import { createHash } from "node:crypto";
import fs from "node:fs/promises";
import { promisify } from "node:util";
import zlib from "node:zlib";
import { serveStatic } from "@hono/node-server/serve-static";
import type { Context } from "hono";
import { COMPRESSIBLE_CONTENT_TYPE_REGEX } from "hono/utils/compress";
import { getMimeType } from "hono/utils/mime";
import { type Content, contentOf, type Site } from "../compiler/site.ts";
import { remember } from "../core/collections.ts";

/** A larger file is streamed from disk as it is. */
const MAX_CACHED_BYTES = 16 * 1024 * 1024;
const TEXT_FILE = /\.(md|ya?ml|toml|py|sh|rb|ts|cjs)$/;

const COMPRESSORS = {
  // The top qualities save a few percent more, and take a hundred times as long.
  br: (bytes: Uint8Array) =>
    promisify(zlib.brotliCompress)(bytes, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 6 } }),
  gzip: (bytes: Uint8Array) => promisify(zlib.gzip)(bytes),
};
type Encoding = keyof typeof COMPRESSORS | "identity";

/** Best first. Each pattern finds its name, unless `q=0` refuses it. */
const ACCEPTED = (["br", "gzip"] as const).map((encoding) => ({
  encoding,
  pattern: new RegExp(`\\b${encoding}\\b(?!\\s*;\\s*q=0(?![.\\d]*[1-9]))`),
}));

interface Reply {
  body: Uint8Array<ArrayBuffer>;
  headers: Record<string, string>;
}

const replies = new WeakMap<Site, Map<string, Promise<Reply | undefined>>>();

/** Sends a file that `site` has. In production, its headers and compressed bytes are computed once. */
export async function sendFile(context: Context, site: Site, name: string, isProduction: boolean): Promise<Response> {
  const encoding = isProduction ? chooseEncoding(headerOf(context, "accept-encoding")) : "identity";
  const cache = replies.get(site) ?? new Map<string, Promise<Reply | undefined>>();
  replies.set(site, cache);

  const prepare = (): Promise<Reply | undefined> => prepareReply(site, name, encoding, isProduction);
  const reply = await (isProduction ? remember(cache, `${encoding} ${name}`, prepare) : prepare());
  if (!reply) return stream(context, site, name);
  const { body, headers } = reply;
  return isFresh(context, headers.etag)
    ? new Response(null, { status: 304, headers })
    : new Response(body, { headers });
}

/** Hono's own way first copies every header into a `Headers`. */
function headerOf(context: Context, name: string): string {
  return context.env.incoming.headers[name] ?? "";
}

function chooseEncoding(accepted: string): Encoding {
  return ACCEPTED.find(({ pattern }) => pattern.test(accepted))?.encoding ?? "identity";
}

function isFresh(context: Context, etag = ""): boolean {
  return headerOf(context, "if-none-match").includes(etag);
}

function typeOf(name: string): string {
  if (TEXT_FILE.test(name)) return "text/plain; charset=utf-8";
  return getMimeType(name.toLowerCase()) ?? "application/octet-stream";
}

function headersFor(site: Site, name: string, etag: string, isImmutable: boolean): Record<string, string> {
  const audience = site.settings.accounts || site.personal ? "private" : "public";
  const revalidated = audience === "private" ? "private, no-cache" : "no-cache";
  return {
    "content-type": typeOf(name),
    "cache-control": isImmutable ? `${audience}, max-age=31536000, immutable` : revalidated,
    // The browser's own cache must not give a person's file to the next one who logs in.
    vary: site.personal ? "accept-encoding, cookie" : "accept-encoding",
    "x-content-type-options": "nosniff",
    etag: `"${etag}"`,
  };
}

/** `undefined` for a file that is better streamed. */
async function prepareReply(
  site: Site,
  name: string,
  wanted: Encoding,
  isProduction: boolean,
): Promise<Reply | undefined> {
  const content = contentOf(site, name) as Content;
  const isOnDisk = typeof content === "object" && "location" in content;
  const isCompressible = COMPRESSIBLE_CONTENT_TYPE_REGEX.test(typeOf(name));
  // A person's own files would stay in memory for each version, beyond any bound.
  if (isOnDisk && (!isCompressible || site.personal)) return undefined;
  const bytes = isOnDisk ? await readIfSmall(content.location) : Buffer.from(content);
  if (!bytes) return undefined;

  const encoding = isCompressible ? wanted : "identity";
  const body = encoding === "identity" ? bytes : await COMPRESSORS[encoding](bytes);
  // A file on disk under `assets/` is from `public/`, and its name says nothing of its content.
  const isImmutable = isProduction && name.startsWith("assets/") && !isOnDisk;
  const headers = headersFor(site, name, createHash("sha1").update(body).digest("base64url"), isImmutable);
  if (encoding !== "identity") headers["content-encoding"] = encoding;
  // Otherwise the server would add it, and each request would need a copy of these.
  headers["content-length"] = String(body.length);
  return { body: body as Uint8Array<ArrayBuffer>, headers: Object.freeze(headers) };
}

async function readIfSmall(location: string): Promise<Buffer | undefined> {
  try {
    return (await fs.stat(location)).size <= MAX_CACHED_BYTES ? await fs.readFile(location) : undefined;
  } catch {
    // It has gone since the scan, and streaming says so.
    return undefined;
  }
}

/** With ranges, which audio and video need. */
async function stream(context: Context, site: Site, name: string): Promise<Response> {
  const { location } = contentOf(site, name) as { location: string };
  const stats = await fs.lstat(location).catch(() => undefined);
  if (!stats?.isFile()) return context.notFound();
  const headers = headersFor(site, name, `${stats.size}-${stats.mtimeMs}`, false);
  if (isFresh(context, headers.etag)) return new Response(null, { status: 304, headers });

  const response = (await serveStatic({ path: location })(context, async () => {})) ?? (await context.notFound());
  for (const [header, value] of Object.entries(headers)) response.headers.set(header, value);
  return response;
}
