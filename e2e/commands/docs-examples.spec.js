// The docs' examples that need no login, all in one app. docs-text.spec.js sees to it that none is forgotten.
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { runProgram } from "seamwork/testing/playwright";
import { clientWith, readHome, writeHome } from "../support/accounts.js";
import { example, exampleFiles, runInConsole, runLines, startLines } from "../support/docs.js";
import { createFolder, page as pageWith, writeFiles } from "../support/folders.js";
import { startModel } from "../support/model.js";
import { readPdf } from "../support/pdf.js";
import { PROJECT_ROOT, runCommand } from "../support/product.js";
import { post, scriptSkill } from "../support/sandbox.js";
import { skill } from "../support/skills.js";
import { expect, seam, test, visit } from "../support/test.js";
import { replies, startSite } from "../support/web.js";

const NOTES = "mod/acme/notes";
const OLLAMA = "http://localhost:11434/v1";

const MARKUP = {
  "index.html": pageWith(seam("body/start")),
  "mod/me/hello/ext/html/_core/dashboard/content_start/hello.html": example("README.md#seamwork/2"),
  [`${NOTES}/ext/panels/notes.yaml`]: example("shell.md#dashboard"),
  [`${NOTES}/ext/html/_core/onscreen_menu/items/notes.html`]: example("shell.md#onscreen_menu"),
  [`${NOTES}/view.html`]: `<section id="notes" x-data="{ id: 7, note: { id: 7 }, save() { log.push('saved'); } }">
    ${example("seams.md#seams")} ${example("components.md#components")}
    ${example("context.md#context")} ${example("injection.md#injection")}
    ${seam("acme/notes/help")} ${seam("a/b")}</section>`,
  [`${NOTES}/card.html`]: `<p x-text="'Note ' + xAttrs($el)['note-id']"></p>`,
  "mod/acme/tools/ext/html/acme/notes/toolbar/print.html": "<button>Print</button>",
  "mod/acme/tools/ext/html/acme/notes/help/explain.html": example("seams.md#gates"),
  "mod/acme/x/ext/html/a/b/y.html": "",
};

const SCRIPTS = {
  ...exampleFiles("hooks.md#hooks", { "save(note) {}": "save(note) { return note; }" }),
  ...exampleFiles("hooks.md#hooks/2"),
  "mod/acme/trim/ext/js/acme/notes/store.js/Editor/open/end/x.js": "export default (call) => { call.result = 1; };",
  "mod/acme/trim/ext/js/acme/notes/saved/x.js": "export default (note) => { log.push(note); };",
  [`${NOTES}/announce.js`]: `const note = "A note";\n${example("hooks.md#boot-and-plain-events")}`,
  [`${NOTES}/addresses.js`]: `${example("scripts.md#addresses")}
    worker.onmessage = (event) => log.push(data, event.data);`,
  [`${NOTES}/data.json`]: '"data"',
  [`${NOTES}/worker.js`]: 'postMessage("worker"); export {};',
  [`${NOTES}/toast.js`]: `${example("shell.md#visual")}
    export const close = () => [dismiss(), closeDialog(document.querySelector("dialog"))];`,
  [`${NOTES}/reader.js`]: `${example("browsing.md#in-another-browser")} export { page };`,
  [`${NOTES}/ext/recipes/tea.yaml`]: "leaves: 2",
  "mod/acme/charts/module.yaml": example("apps.md#moduleyaml"),
  "mod/acme/charts/ext/skills/tasks/SKILL.md": skill("description: Only with acme/tasks"),
  "node_modules/chart.js/package.json": '{ "name": "chart.js", "version": "1.0.0" }',
  "node_modules/chart.js/dist/chart.umd.js": "var Chart = 1;",
};

const BROWSED = {
  "public/order.html": pageWith(`<form onsubmit="parent.log.push(this.email.value); return false">
    <label>Email <input name="email" type="email" required></label><input><input><button>Save</button></form>`),
  "public/shop.html": `<!doctype html><title>Shop</title><h1>Shop</h1><p>Read the <a href="#">Docs</a> first.</p>
    <ul><li>Fruit<ol><li>Pear</ol></ul><table><tr><th>Item<th>Do<tr><td>Tea<td><button>Buy</button></table>
    <p><label>Email <input type="email" required value="a@b"></label>
    <p><label>Password <input type="password" value="secret"></label>
    <p><label><input type="checkbox" checked> Gift</label>
    <p><label>Size <select><option>S<option selected>M<option disabled>L</select></label>
    <p><iframe title="Map" sandbox srcdoc="A map"></iframe>`,
};

const SKILLS_AND_AGENTS = {
  [`${NOTES}/ext/skills/notes/SKILL.md`]: example("skills.md#skills"),
  ...exampleFiles("skills.md#domains-and-modes"),
  "plugins/ui/skills/forms/SKILL.md": skill("description: Admitted"),
  "plugins/ui/skills/tables/SKILL.md": skill("description: Not admitted"),
  "plugins/ui/.mcp.json": '{ "mcpServers": { "ui": { "command": "true" } } }',
  ...exampleFiles("sandbox.md#script-skills"),
  ...exampleFiles("sandbox.md#script-skills/2"),
  ...scriptSkill(`${NOTES}/ext/skills/probe`, { "probe.sh": 'echo "$API_KEY $REGION $SEAMWORK_MODEL"' }),
  [`${NOTES}/ext/agents/librarian.md`]: example("agent.md#agent-definitions"),
  [`${NOTES}/ext/agents/researcher.md`]: `---\nname = "Researcher"\ndescription = "Reads"
${example("web-tools.md#web-tools")}${example("a2a.md#the-card")}---\n`,
  ...exampleFiles("agent.md#the-prompt"),
  "node_modules/seamwork": { link: PROJECT_ROOT },
  "node_modules/@a2a-js": { link: path.join(PROJECT_ROOT, "node_modules/@a2a-js") },
};

let model;
let engine;
let wiki;
let folder;
let app;

test.beforeAll(async () => {
  const results = JSON.stringify({ results: [{ title: "Thread", url: "https://example.com/", content: "On thread" }] });
  model = await startModel();
  engine = await startSite({ "/search": replies(200, results, { "content-type": "application/json" }) });
  wiki = await startSite({ "/": "<main>On the wiki</main>" });
  folder = createFolder({
    ...MARKUP,
    ...SCRIPTS,
    ...BROWSED,
    ...SKILLS_AND_AGENTS,
    [`${NOTES}/own-agent.js`]: `${example("agent.md#an-agent-of-your-own", { [OLLAMA]: model.url })} export { outcome };`,
    "seamwork.yaml": [
      "use: [dashboard, onscreen_agent, skillset, spaces, time_travel, web_browsing]",
      "services: [files, model, skills_api, a2a]",
      "config: { agent: librarian }",
      example("outside-agents.md#publishing"),
      example("sandbox.md#settings"),
      example("web-tools.md#settings", { "http://127.0.0.1:8888": engine.url, "127.0.0.1:8080": wiki.host }),
    ].join("\n"),
  });
  app = await startLines(example("agent.md#connecting-a-model", { [OLLAMA]: model.url }), folder, { API_KEY: "key" });
});
test.afterAll(async () => {
  for (const server of [app, engine, wiki, model]) await server?.stop();
});

const getJson = async (address) => (await fetch(app.url + address)).json();
const importing = (name) => `await import("/${NOTES}/${name}")`;
const listed = (page) => page.evaluate(async () => (await space.skills.catalog()).skills.map(({ id }) => id));

test("check finds nothing in the examples", async () => {
  expect(JSON.parse((await runCommand("check", folder, "--json")).output)).toEqual({ diagnostics: [] });
});

test("the markup shows, follows the tags and gates, and is explained", async ({ page, logged, reported }) => {
  await visit(page, app.url);
  await page.getByRole("button", { name: "Clicked 0 times" }).click();
  await expect(page.getByRole("button", { name: "Clicked 1 times" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Notes" })).toContainText("Jot things down.");
  expect(await listed(page)).not.toContain("notes");

  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByRole("button", { name: "Notes" }).click();
  await expect(page.locator("#notes")).toHaveText("Print Note 7");
  await page.getByRole("banner").getByRole("button", { name: "Save" }).click();
  await logged(["saved"]);
  expect(await page.evaluate(() => space.context.tags())).toEqual(expect.arrayContaining(["notes:open", "note:id:7"]));
  expect(await page.evaluate(() => space.skills.inPrompt())).toMatchObject({ transient: [{ id: "notes" }] });

  await page.evaluate(() => space.context.choose("mode:plan"));
  await expect(page.locator("#notes")).toHaveText("Print Note 7 Explain");
  expect(await listed(page)).not.toContain("notes");

  const [all, summary, component, switchOff] = example("developing.md#the-inspector").split("\n");
  const ask = (line) => runInConsole(page, `const $0 = document.querySelector("#notes p"); return ${line}`);
  expect(await ask(all)).toHaveProperty("hooks");
  expect(await ask(summary)).toContain("print.html");
  expect(JSON.stringify(await ask(component))).toContain("card.html");
  await page.evaluate(() => space.router.goTo("dashboard"));
  await Promise.all([page.waitForEvent("load"), ask(switchOff)]);
  await reported(/acme\/notes is switched off in this tab/);
  await expect(page.getByRole("button", { name: "Clicked 0 times" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Notes" })).toHaveCount(0);
});

test("the scripts and hooks run", async ({ page, logged, mount }) => {
  await visit(page, app.url);
  const calls = `const { save, open } = ${importing("store.js")}; return [await save(" Tea "), await open()];`;
  expect(await runInConsole(page, calls)).toEqual(["Tea", 1]);
  await runInConsole(page, `${importing("announce.js")}; ${importing("addresses.js")};`);
  await logged(["A note", "data", "worker"]);
  expect(await runInConsole(page, `${example("apps.md#files-of-your-own-kind")} return recipes;`)).toEqual([
    { path: expect.any(String), address: expect.any(String), modulePath: `/${NOTES}`, data: { leaves: 2 } },
  ]);

  expect(await (await fetch(`${app.url}mod/acme/charts/vendor/chart.js`)).text()).toBe("var Chart = 1;");
  expect(await listed(page)).not.toContain("tasks");

  await mount("<dialog>Sure?</dialog>");
  await runInConsole(page, importing("toast.js"));
  await expect(page.getByText("Saved")).toBeVisible();
  await expect(page.getByText("Sure?")).toBeVisible();
  await runInConsole(page, `(${importing("toast.js")}).close();`);
  await expect(page.getByText(/^(Saved|Sure\?)$/).filter({ visible: true })).toHaveCount(0);
});

test("a file is written and undone, a space is made and read, and a report is saved", async ({ page }) => {
  await visit(page, app.url);
  const read = 'return (await space.api.fileRead("~/notes/today.md")).content;';
  expect(await runInConsole(page, example("server/api/files.md#files") + read)).toBe("# Today\n- Sew\n");
  expect(await runInConsole(page, `${example("history.md#time-travel")} return patch;`)).toContain("+- Sew");
  expect(await runInConsole(page, read)).toBe("# Today\n");

  const tile = page.locator("[data-widget-id=orders]");
  await runInConsole(page, example("spaces.md#spaces"));
  await expect(tile).toContainText("4 coats");
  const stored = { ...exampleFiles("spaces.md#what-is-stored"), ...exampleFiles("spaces.md#what-is-stored/2") };
  const files = Object.entries(stored).map(([name, content]) => ({ path: name, content }));
  await page.evaluate((all) => space.api.fileWrite({ files: all }), files);
  await expect(tile).toContainText("3 coats");
  expect(await page.evaluate(() => space.current.listWidgets())).toMatchObject([{ name: "Orders", size: "5x7" }]);

  const saved = page.waitForEvent("download");
  await runInConsole(page, example("reports.md#downloads-pdfs-and-screenshots"));
  const { lines } = await readPdf(await buffer(await (await saved).createReadStream()));
  expect(lines).toEqual(expect.arrayContaining(["Sales", "Summary", "Łódź grew."]));
});

test("a browser window is worked, and a page reads as shown", async ({ page, logged }) => {
  await visit(page, app.url);
  await runInConsole(page, example("browsing.md#browser-windows"));
  await logged(["a@example.org"]);
  const text = await page.evaluate(async () => space.browser.read((await space.browser.open("shop.html")).id));
  expect(`${text}\n`).toBe(example("browsing.md#reading", { "http://localhost:5173/": app.url }));
  expect(await runInConsole(page, `return (${importing("reader.js")}).page.read();`)).toContain("# Dashboard");
});

test("the panel's agent, and one of your own, talk to the model", async ({ page }) => {
  await visit(page, `${app.url}#/acme/notes`);
  await page.getByText("Note 7").waitFor();
  expect(await page.evaluate(() => space.onscreenAgent.submitPrompt("Hello"))).toMatchObject({ state: "done" });
  const { model: name, messages, tools } = model.requests.at(-1);
  expect(name).toBe("qwen3");
  expect(messages[0].content).toContain("Answer from the person's notes only.");
  expect(JSON.stringify(messages.at(-1))).toMatch(/Time.*\d\d:\d\d:\d\d/);
  expect(tools.map((tool) => tool.function.name)).toContain("run_javascript");
  expect(JSON.stringify(tools)).not.toContain("Admitted");

  expect(await runInConsole(page, `return (${importing("own-agent.js")}).outcome;`)).toMatchObject({ state: "done" });
  expect(model.requests.at(-1).messages[0].content).toBe("Be brief.");
  expect(JSON.stringify(model.requests.at(-1).tools)).toContain("Admitted");
});

test("the lookup answers as shown", async () => {
  const [request, body, , answer] = example("seams.md#loading").split("\n");
  const response = await post(app, request.replace("POST /", ""), JSON.parse(body));
  expect(await response.json()).toEqual(JSON.parse(answer));
});

test("a plugin's admitted skill is published and reaches an MCP client, without the plugin's server", async () => {
  expect(await (await fetch(`${app.url}llms.txt`)).text()).toContain("Admitted");
  expect((await getJson(".well-known/agent-skills/index.json")).skills.map(({ name }) => name)).toContain("forms");
  expect(JSON.parse((await runCommand("mcp", folder, "--config")).output)).toEqual({ mcpServers: {} });

  const { mcpServers } = JSON.parse(example("outside-agents.md#mcp", { "/path/to/app": folder }));
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ ...mcpServers.skills, cwd: createFolder() }));
  const tools = JSON.stringify(await client.listTools());
  await client.close();
  expect(tools).toContain("Admitted");
  expect(tools).not.toContain("Not admitted");
});

test("scripts run from the command line and over HTTP, with the sandbox's settings", async () => {
  expect(await runLines(example("sandbox.md#script-skills/3"), folder)).toBe('{"words": 2}\n');
  const lines = example("skills-api.md#the-skills-api", { "localhost:5173/": app.url });
  expect(await runLines(lines, folder)).toMatch(/"id":"shout".*"stdout":"HI\\n"/);
  expect(await (await post(app, "v1/skills/probe/scripts/probe/run", {})).json()).toMatchObject({
    stdout: "key eu \n",
  });
});

test("curl writes a file into the home", async () => {
  await runLines(example("server/api/files.md#over-http", { "localhost:5173/": app.url }), folder);
  expect(await readHome(clientWith(app), "hello.txt")).toBe("Hello");
});

test("a skill that lies in the home as shown is that record of the API", async () => {
  const home = "mod/my/skills/ext/skills/word-count";
  await writeHome(clientWith(app), {
    [`${home}/SKILL.md`]: example("skills-api.md#on-disk"),
    [`${home}/scripts/Count-words.py`]: "print(1)",
  });
  expect(await getJson("v1/skills/word-count")).toMatchObject({
    name: "Word count",
    description: "Counts words: in any text.",
    content: "The content, byte for byte.\n",
    tags: ["text"],
    is_public: true,
    scripts: [{ name: "Count words", description: "Prints the number", language: "python" }],
  });
});

test("an agent has its card, answers the A2A client, and reaches what the web settings name", async () => {
  expect((await getJson("agents/researcher/.well-known/agent-card.json")).skills).toMatchObject([{ id: "read_pages" }]);
  writeFiles(folder, { "ask.mjs": example("a2a.md#a2a", { "http://127.0.0.1:5173/": app.url }) });
  model.willSay(["A large number."]);
  expect(await runProgram(path.join(folder, "ask.mjs"), [])).toEqual({ status: 0, output: "A large number.\n" });

  const call = async (tool, input) => (await post(app, `api/agents/researcher/tools/${tool}`, { input })).text();
  expect(await call("search", { query: "thread" })).toContain("On thread");
  expect(await call("browsr_scrape", { url: wiki.url })).toContain("On the wiki");
});
