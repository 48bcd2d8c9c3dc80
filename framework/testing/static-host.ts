import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { getMimeType } from "hono/utils/mime";
import { remember } from "../core/collections.ts";
import { nameOf } from "../server/router.ts";

export interface Host {
  url: string;
  stop(): void;
}

export interface StaticHostOptions {
  base?: string;
  /** Added to each reply, such as a Content-Security-Policy. */
  headers?: Record<string, string>;
}

/** Hosts a folder as a CDN would: files only, gzipped, with ETags and a long life under `assets/`. */
export async function startStaticHost(root: string, { base = "/", headers }: StaticHostOptions = {}): Promise<Host> {
  const replies = new Map<string, { body: Buffer; fields: Record<string, string> }>();

  function prepare(name: string, file: string): { body: Buffer; fields: Record<string, string> } {
    const body = gzipSync(fs.readFileSync(file));
    const fields = {
      ...headers,
      etag: `"${createHash("sha1").update(body).digest("hex")}"`,
      "cache-control": name.startsWith("assets/") ? "max-age=31536000, immutable" : "no-cache",
      "content-encoding": "gzip",
      "content-type": getMimeType(name) ?? "text/plain",
    };
    return { body, fields };
  }

  const server = http.createServer((request, response) => {
    const name = nameOf(request.url ?? "/", base) ?? "";
    const file = path.join(root, path.normalize(`/${name}`));
    const stats = fs.existsSync(file) ? fs.statSync(file) : undefined;
    if (request.method !== "GET" || !stats?.isFile()) return response.writeHead(404).end();

    const { body, fields } = remember(replies, `${name} ${stats.mtimeMs}`, () => prepare(name, file));
    if (request.headers["if-none-match"] === fields.etag) return response.writeHead(304, fields).end();
    return response.writeHead(200, fields).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
