import fs from "node:fs";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { startApp } from "seamwork/testing/playwright";
import { createFolder, writeFiles } from "../support/folders.js";
import { COMMAND, runCommand } from "../support/product.js";
import { skill, TEAM } from "../support/skills.js";
import { test as base, expect, visit } from "../support/test.js";

const PROTOCOLS = { "the 2025 protocol": "legacy", "today's protocol": "auto" };

const test = base.extend({
  /** Connects the official client, which notes each list that it is told has changed. */
  connect: async ({ reported: _ }, use) => {
    const clients = [];
    await use(async (transport, mode) => {
      const changed = new Set();
      const listener = (list) => [list, { autoRefresh: false, debounceMs: 0, onChanged: () => changed.add(list) }];
      const listChanged = Object.fromEntries(["tools", "prompts", "resources"].map(listener));
      const client = new Client({ name: "test", version: "1" }, { listChanged, versionNegotiation: { mode } });
      clients.push(client);
      await client.connect(transport);
      expect(client.getProtocolEra()).toBe(mode === "legacy" ? "legacy" : "modern");
      const call = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text;
      const listing = async () => (await client.listTools()).tools[0].description;
      return { client, changed, call, listing };
    });
    await Promise.all(clients.map((client) => client.close()));
  },
});

const stdio = (...args) =>
  new StdioClientTransport({ command: process.execPath, args: [COMMAND, "mcp", ...args], stderr: "ignore" });
const http = (url) => new StreamableHTTPClientTransport(new URL("mcp", url));

for (const [protocol, mode] of Object.entries(PROTOCOLS)) {
  test(`stdio offers skills as tools, prompts and resources, in ${protocol}`, async ({ connect }) => {
    const { client, call, listing } = await connect(stdio(createFolder(TEAM)), mode);
    expect(await listing()).toMatch(/- forms: Build forms\n- lore: Background$/);
    expect(await call("load_skill", { name: "forms" })).toMatch(/^Plugin forms/);
    expect(await call("read_skill_resource", { name: "forms", path: "notes/a #1.md" })).toBe("About labels");
    expect(await client.callTool({ name: "load_skill", arguments: { name: "deploy" } })).toMatchObject({
      isError: true,
    });

    expect((await client.listPrompts()).prompts.map(({ name }) => name)).toEqual(["deploy", "forms", "audit"]);
    const { messages } = await client.getPrompt({ name: "audit", arguments: { arguments: "/home" } });
    expect(messages[0].content.text).toBe("Audit /home now.\n");
    await expect(client.getPrompt({ name: "lore" })).rejects.toThrow("user-invocable");

    expect((await client.listResources()).resources.map(({ uri }) => uri)).toEqual([
      "skill://forms/SKILL.md",
      "skill://lore/SKILL.md",
    ]);
    const read = async (uri) => (await client.readResource({ uri })).contents[0].text;
    expect(await read("skill://forms/SKILL.md")).toBe("Plugin forms.\n");
    expect(await read("skill://forms/notes/a%20%231.md")).toBe("About labels");
    for (const uri of ["skill://sql/SKILL.md", "skill://deploy/SKILL.md", "skill://forms/..%2F..%2F.mcp.json"]) {
      await expect(read(uri)).rejects.toThrow(/not available|has no file/);
    }
  });

  test(`stdio tells of changed files, also in a folder that comes later or lies behind a link, in ${protocol}`, async ({
    connect,
  }) => {
    const [folder, outside] = [createFolder(), createFolder({ "SKILL.md": skill("description: Before") })];
    const { changed, listing } = await connect(stdio(folder), mode);
    expect(await listing()).toContain("No skill is available");
    writeFiles(folder, { ".claude/skills/far": { link: outside } });
    await expect.poll(() => [...changed].sort()).toEqual(["prompts", "resources", "tools"]);
    await expect.poll(listing).toContain("far: Before");
    writeFiles(outside, { "SKILL.md": skill("description: After") });
    await expect.poll(listing).toContain("far: After");
    fs.rmSync(`${folder}/.claude`, { recursive: true });
    await expect.poll(listing).toContain("No skill is available");
    writeFiles(folder, TEAM);
    await expect.poll(listing).toContain("forms: Build forms");
  });

  test(`dev follows the open page's tags, and offers the findings of check, in ${protocol}`, async ({
    connect,
    start,
    page,
  }) => {
    const app = await start({ ...TEAM, "seamwork.yaml": "services: [mcp]" }, { mode: "dev" });
    const { changed, call, listing } = await connect(http(app.url), mode);
    expect(await listing()).toMatch(/forms: Build forms.*lore/s);
    await visit(page, app.url);
    await page.evaluate(() => space.context.choose("domain:backend"));
    await expect.poll(() => changed.has("tools")).toBe(true);
    expect(await call("load_skill", { name: "sql" })).toBe("Body.\n");

    writeFiles(app.folder, {
      ".po/skills/lore/SKILL.md": skill("description: Edited"),
      "mod/a/b/ext/html/nowhere/x.html": "",
    });
    await expect.poll(() => call("check", {})).toContain("/mod/a/b/ext/html/nowhere/x.html");
    await expect.poll(() => page.evaluate(async () => (await space.skills.read("lore")).description)).toBe("Edited");
    await page.close();
    await expect.poll(listing).not.toContain("sql");
  });
}

test("--domain replaces the default domains, and --tags adds to them", async ({ connect }) => {
  const { listing } = await connect(stdio(createFolder(TEAM), "--domain", "backend", "--tags", "mode:build"), "legacy");
  expect(await listing()).toMatch(/edit: .*forms: Shared forms.*sql: /s);
});

test("serve answers at /mcp with what it publishes, and follows the files", async ({ connect, start, request }) => {
  const app = await start({ ...TEAM, "seamwork.yaml": "services: [mcp]" });
  const { client, changed, call, listing } = await connect(http(app.url), "legacy");
  expect(await listing()).toMatch(/The skills:\n- forms: Build forms$/);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["load_skill", "read_skill_resource"]);
  expect(await call("load_skill", { name: "forms" })).not.toContain(app.folder);
  writeFiles(app.folder, { "plugins/ui/skills/forms/SKILL.md": skill("description: Changed") });
  await expect.poll(() => changed.has("tools")).toBe(true);
  expect(await listing()).toContain("Changed");
  expect(
    (await request.post(`${app.url}mcp`, { headers: { origin: "http://other.invalid" }, data: {} })).status(),
  ).toBe(403);
});

test("a service is off unless named, and is offered only to the person at the machine", async ({ request }) => {
  const plain = await startApp({ files: {} });
  for (const name of ["mcp", "api/model/chat/completions"]) {
    expect((await request.post(plain.url + name, { data: {} })).status()).toBe(404);
  }
  plain.stop();

  const folder = createFolder({ "index.html": "", "seamwork.yaml": "services: [mcp]" });
  for (const [args, message] of [
    [["serve"], /start it with --single-user/],
    [["serve", "--single-user", "--host", "0.0.0.0"], /need a loopback host/],
    [["dev", "--host", "0.0.0.0"], /need a loopback host/],
  ]) {
    expect(await runCommand(...args, folder, "--port", "0")).toEqual({
      status: 1,
      output: expect.stringMatching(message),
    });
  }
});
