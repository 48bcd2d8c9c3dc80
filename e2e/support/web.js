// For the web tools: sites of the test's own, and an app whose agent has the tools.
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { startApp } from "seamwork/testing/playwright";
import { createFolder, page } from "./folders.js";

const AGENT = `---
name = "reader"
description = "Works the web"

[tools]
builtin = ["search", "browsr_scrape", "browsr_crawl", "browsr_browser", "browser_step"]
---
`;

/** The server's only name service. It notes each name, and knows none but the test's own. */
const NAMES = `
import dns from "node:dns/promises";
import fs from "node:fs";
dns.lookup = async (name) => {
  fs.appendFileSync(new URL("asked.txt", import.meta.url), name + "\\n");
  if (name === "127.0.0.1" || name.endsWith("site.test")) return [{ address: "127.0.0.1", family: 4 }];
  throw Object.assign(new Error("Not found"), { code: "ENOTFOUND" });
};`;

/** `pages` maps a path to its HTML, or to a function that answers. A test may add to it later. */
export async function startSite(pages = {}) {
  const site = { pages, requests: [], connections: 0 };
  const server = http.createServer((request, response) => {
    site.requests.push(request.url);
    const answer = pages[request.url.split("?")[0]] ?? replies(404);
    (typeof answer === "function" ? answer : replies(200, answer))(request, response);
  });
  server.on("connection", () => site.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  const stop = () => server.close().closeAllConnections();
  return Object.assign(site, { server, port, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}`, stop });
}

export function replies(status, body = "", headers = {}) {
  return (_, response) => response.writeHead(status, { "content-type": "text/html", ...headers }).end(body);
}

export const redirectsTo = (location) => replies(302, "", { location });

/** `web` is that section of seamwork.yaml. */
export async function startWebApp(web, { env, mode } = {}) {
  const names = createFolder({ "names.mjs": NAMES, "asked.txt": "" });
  const app = await startApp({
    mode,
    files: {
      "index.html": page(),
      "seamwork.yaml": JSON.stringify({ services: ["skills_api"], web }),
      "mod/acme/web/ext/agents/reader.md": AGENT,
    },
    env: { NODE_OPTIONS: `--import ${pathToFileURL(path.join(names, "names.mjs"))}`, ...env },
  });

  /** Gives the tool's text, or rejects with its error. */
  async function call(tool, input, signal) {
    const response = await fetch(new URL(`api/agents/reader/tools/${tool}`, app.url), {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ input }),
      signal,
    });
    const { text, isError, error } = await response.json();
    if (isError || error) throw new Error(text ?? error.message);
    return text;
  }

  const namesAsked = () => [...new Set(fs.readFileSync(path.join(names, "asked.txt"), "utf8").match(/.+/g))];
  return { ...app, call, namesAsked };
}
