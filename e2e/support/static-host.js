import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { getMimeType } from "hono/utils/mime";

/** Hosts a folder as a CDN would: files only, gzipped, with ETags and a long life under `assets/`. */
export async function startStaticHost(root, { base = "/", headers = {} } = {}) {
  const replies = new Map();

  function prepare(name, file) {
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
    const { pathname } = new URL(request.url, "http://host");
    const name = decodeURIComponent(pathname.slice(base.length)) || "index.html";
    const file = path.join(root, path.normalize(`/${name}`));
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (request.method !== "GET" || !pathname.startsWith(base) || !stats?.isFile())
      return response.writeHead(404).end();

    const key = `${name} ${stats.mtimeMs}`;
    if (!replies.has(key)) replies.set(key, prepare(name, file));
    const { body, fields } = replies.get(key);
    if (request.headers["if-none-match"] === fields.etag) return response.writeHead(304, fields).end();
    return response.writeHead(200, fields).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${server.address().port}${base}`,
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
