import { once } from "node:events";
import http from "node:http";
import path from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { startApp } from "seamwork/testing/playwright";
import { ALL_SKILLS, SPECIFIC_SKILLS } from "../support/distri-agents.js";
import { createFolder, page as pageWith, writeFiles } from "../support/folders.js";
import { calls, startModel } from "../support/model.js";
import { runCommand } from "../support/product.js";
import { skill } from "../support/skills.js";
import { expect, seam, test, visit } from "../support/test.js";

const EXT = "mod/acme/a/ext";
const BUILT_IN = /^(execute_code|web_search|web_scrape|browser|data_analysis)$/;
const agent = (tools, skills = '"*"') => `---\navailable_skills: [${skills}]\ntools: {builtin: [${tools}]}\n---\n`;

async function builtInSkills(folder, ...flags) {
  const { output } = await runCommand("skills", "list", "--app", folder, "--json", ...flags);
  return JSON.parse(output).skills.filter(({ id }) => BUILT_IN.test(id));
}
const listed = async (...args) => (await builtInSkills(...args)).map(({ id }) => id);

test("Distri's agent files bring the built-in skills with no config, and check says what is missing", async () => {
  const [all, specific] = [ALL_SKILLS, SPECIFIC_SKILLS].map((text) =>
    createFolder({ "index.html": pageWith(), [`${EXT}/agents/mine.md`]: text }),
  );
  expect(await listed(all, "--agent", "my_agent")).toEqual(["execute_code"]);
  expect(await listed(specific, "--agent", "mine")).toEqual(["execute_code", "web_search"]);
  const shown = await runCommand("skills", "show", "browser", "--app", all, "--agent", "mine");
  expect([shown.status, shown.output]).toEqual([1, expect.stringMatching(/lacks here \(browsr_browser, browser_step/)]);

  for (const folder of [all, specific]) writeFiles(folder, { "seamwork.yaml": "services: [a2a]" });
  expect((await runCommand("check", all)).output).toContain("Found no mistakes");
  const { status, output } = await runCommand("check", specific);
  expect(status).toBe(0);
  expect(output).toMatch(/mine.md:6 .*"search", which has nowhere to search/);
  expect(output).toMatch(/mine.md:13 allows the skill "execute_code", but lacks its tools/);
});

test("an app has the built-in skills only once it asks, and its own skill of the same id wins", async () => {
  const folder = createFolder({ [`${EXT}/agents/mine.md`]: agent("final"), [`${EXT}/skills/own/SKILL.md`]: skill() });
  expect(await listed(folder)).toEqual([]);
  writeFiles(folder, { [`${EXT}/agents/mine.md`]: agent("search") });
  expect(await listed(folder)).toHaveLength(5);
  writeFiles(folder, { [`${EXT}/skills/browser/SKILL.md`]: skill("description: Ours") });
  expect((await builtInSkills(folder)).find(({ id }) => id === "browser").description).toBe("Ours");
});

test.describe("in a page", () => {
  let model;
  let site;
  let siteUrl;
  let app;
  const fetched = [];

  test.beforeAll(async () => {
    model = await startModel();
    site = http.createServer((request, response) => {
      fetched.push(request.url);
      if (request.url === "/slow") return site.emit("waiting", response);
      response.setHeader("content-type", "text/plain");
      response.end(request.url === "/robots.txt" ? "" : "All about thread.");
    });
    await once(site.listen(0, "127.0.0.1"), "listening");
    siteUrl = `http://127.0.0.1:${site.address().port}`;
    const data = createFolder();
    writeFiles(path.join(data, "users/local"), {
      "mod/me/mine/ext/agents/greedy.md": agent("browsr_scrape, start_shell"),
    });
    writeFiles(data, { "seamwork-data.json": '{"format": 1}' });
    const files = {
      "index.html": pageWith(seam("body/start")),
      "seamwork.yaml": `use: [onscreen_agent]\nservices: [model, skills_api, mcp]\nweb: {allow: ["${siteUrl}"]}\nconfig: {agent: reader}`,
      "mod/_core/dashboard/view.html": "<h1>Home</h1>",
      "mod/acme/shop/view.html": "<h1>Shop</h1>",
      [`${EXT}/agents/reader.md`]: agent("browsr_scrape, browsr_crawl"),
      [`${EXT}/agents/narrow.md`]: agent("final", "other"),
      [`${EXT}/skills/shout/SKILL.md`]: skill("metadata: {when: [route:acme/shop]}"),
      [`${EXT}/skills/shout/scripts/shout.sh`]: "tr a-z A-Z < /tmp/skill_input.json",
      [`${EXT}/skills/other/SKILL.md`]: skill("metadata: {when: [route:acme/shop]}"),
      [`${EXT}/skills/other/scripts/other.sh`]: "true",
    };
    const env = { SEAMWORK_MODEL_URL: model.url, SEAMWORK_MODEL: "server-model" };
    // Only in dev is the home a layer of the app that everyone shares, where it could pass for the app's.
    app = await startApp({ mode: "dev", files, data, env });
  });
  test.afterAll(async () => {
    app.stop();
    site.closeAllConnections();
    site.close();
    await model.stop();
  });

  const toolsSent = () => model.requests.at(-1).tools.map((tool) => tool.function);
  const lastResult = () => model.requests.at(-1).messages.findLast(({ role }) => role === "tool").content;

  function ask(page, ...replies) {
    model.willSay(replies);
    return page.evaluate(() => space.onscreenAgent.submitPrompt("Go"));
  }

  async function post(route, body) {
    const init = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(`${app.url}api/agents/${route}`, init);
    return { status: response.status, ...(await response.json()) };
  }

  test("the agent fetches only with leave, Stop ends the fetch, and scripts follow the screen", async ({ page }) => {
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    const scrape = (name) => calls("browsr_scrape", { url: `${siteUrl}/${name}` });
    await visit(page, app.url);
    await press("Agent");
    await Promise.all([ask(page, scrape("denied")), press("Deny")]);
    expect([fetched, lastResult()]).toEqual([[], expect.stringContaining("did not allow this call")]);
    expect(toolsSent().map(({ name }) => name)).not.toContain("run_skill_script");
    const { description } = toolsSent().find(({ name }) => name === "load_skill");
    expect(description.match(/^- (execute_code|web_\w+|browser|data_analysis)/gm)).toEqual(["- web_scrape"]);

    const allowed = ask(page, scrape("thread"));
    await expect(page.getByRole("group", { name: "Code to approve" })).toContainText(`${siteUrl}/thread`);
    await Promise.all([allowed, press("Run")]);
    expect(lastResult()).toContain("All about thread.");

    const stopped = ask(page, scrape("slow"));
    const [[slow]] = await Promise.all([once(site, "waiting"), press("Run")]);
    await Promise.all([once(slow, "close"), press("Stop")]);
    expect(await stopped).toEqual({ state: "stopped" });

    await page.evaluate(() => space.router.goTo("acme/shop"));
    await expect(page.locator("h1")).toHaveText("Shop");
    await ask(page, calls("run_skill_script", { id: "shout", script: "shout", input: { word: "quiet" } }));
    expect(lastResult()).toContain("QUIET");
  });

  test("the server runs only what the agent's file gives it, and a home's agent gets no tool that the app lacks", async () => {
    const tags = ["route:acme/shop"];
    expect(await post("narrow/tools/browsr_scrape", { input: { url: siteUrl } })).toMatchObject({ status: 403 });
    const script = await post("narrow/tools/run_skill_script", { tags, input: { id: "shout", script: "shout" } });
    expect(script).toMatchObject({ isError: true, text: expect.stringContaining("not allowed") });
    expect(await post("narrow/tools", { tags: "all" })).toMatchObject({ status: 400, error: { field: "tags" } });
    const asText = await fetch(`${app.url}api/agents/narrow/tools`, { method: "POST", body: "{}" });
    expect([asText.status, (await post("absent/tools", {})).status]).toEqual([415, 404]);

    expect((await post("greedy/tools", {})).tools.map(({ name }) => name)).toEqual(["browsr_scrape"]);
    const { status, error } = await post("greedy/tools/start_shell", {});
    expect([status, error.message]).toEqual([403, expect.stringContaining("an agent of the app itself has")]);
  });

  test("an MCP client is not offered the skills of tools that it lacks", async () => {
    const client = new Client({ name: "test", version: "1" });
    await client.connect(new StreamableHTTPClientTransport(new URL(`${app.url}mcp`)));
    expect(JSON.stringify(await client.listTools())).not.toContain("web_scrape");
    const { isError, content } = await client.callTool({ name: "load_skill", arguments: { name: "web_scrape" } });
    expect([isError, content[0].text]).toEqual([true, expect.stringContaining("needs tools")]);
    await client.close();
  });
});
