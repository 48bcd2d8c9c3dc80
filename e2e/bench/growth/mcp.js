import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { createFolder, startApp, writeFiles } from "seamwork/testing/playwright";
import { COMMAND } from "../../support/product.js";
import { skill } from "../../support/skills.js";
import { skillFile, skillFiles } from "./inputs.js";

const UNCACHED = { cacheMode: "bypass" };

async function timeClient({ size, time }, root, createTransport) {
  const events = new EventEmitter();
  const prompts = { autoRefresh: false, debounceMs: 0, onChanged: () => events.emit("changed") };
  let client;
  const listing = async () => (await client.listTools(undefined, UNCACHED)).tools[0].description;
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text;

  async function connect() {
    client = new Client({ name: "bench", version: "1" }, { listChanged: { prompts } });
    await client.connect(createTransport());
    assert.match(await listing(), /Load a skill/);
  }
  await time("connect and list the tools", connect, { prepare: () => client?.close() });
  await time("load_skill", async (n) => assert.match(await call("load_skill", { name: `skill-${n}` }), /invoice/));
  await time("search_skills", async () => assert.match(await call("search_skills", { query: "invoice" }), /skill-/));
  await time("list the prompts", async () =>
    assert.ok((await client.listPrompts(undefined, UNCACHED)).prompts.length >= size),
  );
  await time("list the resources", async () =>
    assert.ok((await client.listResources(undefined, UNCACHED)).resources.length >= size),
  );
  await time("from a save to the new list", async (n) => {
    const changed = once(events, "changed");
    writeFiles(root, { [skillFile(0)]: skill(`description: Edition ${n}`) });
    await changed;
    assert.match(await call("search_skills", { query: "edition" }), new RegExp(`Edition ${n}`));
  });
  await client.close();
}

async function overStdio(settings) {
  const root = createFolder(skillFiles(settings.size, settings.seed));
  await timeClient(
    settings,
    root,
    () => new StdioClientTransport({ command: process.execPath, args: [COMMAND, "mcp", root] }),
  );
}

async function overHttp(settings) {
  const app = await startApp({
    files: { ...skillFiles(settings.size, settings.seed), "seamwork.yaml": "services: [mcp]" },
  });
  await timeClient(settings, app.folder, () => new StreamableHTTPClientTransport(new URL("mcp", app.url)));
  app.stop();
}

export const MCP = {
  "N skills, stdio": [2000, overStdio],
  "N skills, HTTP": [2000, overHttp],
};
