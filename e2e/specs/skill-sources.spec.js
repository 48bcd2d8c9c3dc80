import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { unzipSync } from "fflate";
import { parse } from "yaml";
import { testLaunchOptions } from "../../scripts/chromium.mjs";
import { listFiles } from "../support/folders.js";
import { skill, TEAM } from "../support/skills.js";
import { expect, test, visit } from "../support/test.js";

test.use({ launchOptions: { ...testLaunchOptions, args: [...testLaunchOptions.args, "--enable-features=WebMCP"] } });

const listed = (page) => page.evaluate(async () => (await space.skills.catalog()).skills.map(({ id }) => id));

test("only dev shows the dot-folders that the config does not name", async ({ page, start, mode }) => {
  const app = await start({ ...TEAM, "seamwork.yaml": "skills: {publish: true}" });
  await visit(page, app.url);
  expect(await listed(page)).toEqual(mode === "dev" ? ["deploy", "forms", "lore"] : ["forms"]);
  const { resources } = await page.evaluate(() => space.skills.load("forms"));
  expect(await (await page.request.get(new URL(resources[0], app.url).href)).text()).toBe("About labels");
  for (const name of [".po/skills/lore/SKILL.md", "plugins/ui/.mcp.json", ".well-known/agent-skills/lore/SKILL.md"]) {
    expect((await page.request.get(app.url + name)).ok(), name).toBe(false);
  }
  if (mode !== "build") return;
  const published = listFiles(app.out).map((name) => fs.readFileSync(path.join(app.out, name), "latin1"));
  expect(published.join()).not.toMatch(/PRIVATE|Background|figma/);
});

test("an app publishes its skills for discovery, and llms.txt routes to them and to the help", async ({
  request,
  start,
}) => {
  const { url } = await start({
    ...TEAM,
    "seamwork.yaml": "skills: {publish: true, sources: [.agents/skills, extra]}",
    "extra/Odd Name/SKILL.md": `\uFEFF${skill("description: Use when: asked\nlicense: MIT")}`,
  });
  const indexUrl = `${url}.well-known/agent-skills/index.json`;
  const index = await (await request.get(indexUrl)).json();
  expect(index.$schema).toBe("https://schemas.agentskills.io/discovery/0.2.0/schema.json");
  expect(index.skills.map(({ name, type }) => `${name} ${type}`)).toEqual([
    "odd-name skill-md",
    "forms archive",
    "help-how-to-author-skill skill-md",
    "help-how-to-skill skill-md",
  ]);
  for (const { name, description, type, digest, url: address } of index.skills) {
    const bytes = await (await request.get(new URL(address, indexUrl).href)).body();
    expect(digest).toBe(`sha256:${createHash("sha256").update(bytes).digest("hex")}`);
    const files = type === "archive" ? unzipSync(bytes) : { "SKILL.md": bytes };
    expect(parse(Buffer.from(files["SKILL.md"]).toString().split("---\n")[1])).toMatchObject({ name, description });
    if (type === "archive") expect(Object.keys(files)).toEqual(["SKILL.md", "notes/a #1.md"]);
  }

  const links = [...(await (await request.get(`${url}llms.txt`)).text()).matchAll(/^- \[(.+)\]\((.+?)\)/gm)];
  expect(links.map((link) => link[1])).toEqual(index.skills.map(({ name }) => name));
  for (const [, name, address] of links) {
    expect(await (await request.get(new URL(address, url).href)).text()).toContain(`name: ${name}`);
  }
});

test("webmcp offers the browser's agent the skill tools, and follows the tags", async ({ page, start, request }) => {
  const { url } = await start({ ...TEAM, "seamwork.yaml": "use: [webmcp]" });
  expect((await request.get(`${url}llms.txt`)).status()).toBe(404);
  await visit(page, url);
  test.skip(await page.evaluate(() => !document.modelContext), "This browser has no WebMCP");
  const loadTool = "document.modelContext.getTools().then((tools) => tools.find(({ name }) => name === 'load_skill'))";
  const description = () => page.evaluate(`${loadTool}.then((tool) => tool?.description ?? "")`);
  const load = () =>
    page.evaluate(`${loadTool}.then((tool) => document.modelContext.executeTool(tool, { name: "sql" }))`);

  await expect.poll(description).toContain("forms: Build forms");
  expect(await load()).toMatch(/^Error: .*missing tag domain:backend/);
  await page.evaluate(() => {
    // As when an agent with an allow-list runs code that changes the tags.
    space.skills.catalog = async () => ({ skills: [], autoLoadedSkills: [], conflicts: [] });
    space.context.choose("domain:backend");
  });
  await expect.poll(description).toContain("sql: Write queries");
  expect(await load()).toBe("Body.\n");
});
