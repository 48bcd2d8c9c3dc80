// The root app, with every first-party module at once.
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { startApp } from "seamwork/testing/playwright";
import { runExamples } from "../support/examples.js";
import { calls, runs, startModel } from "../support/model.js";
import { readPdf } from "../support/pdf.js";
import { PROJECT_ROOT } from "../support/product.js";
import { expect, test, visit } from "../support/test.js";
import { IS_THOROUGH } from "../support/thorough.js";

const SKILLS = path.join(PROJECT_ROOT, "mod/_core/skillset/ext/skills");

let model;
let app;
test.beforeAll(async ({ mode }) => {
  model = await startModel();
  app = await startApp({ mode, root: PROJECT_ROOT, env: { SEAMWORK_MODEL_URL: model.url, SEAMWORK_MODEL: "m" } });
});
test.afterAll(async () => {
  app.stop();
  await model.stop();
});

const button = (page, name) => page.getByRole("button", { name, exact: true });

test("the first visit stays under 80 kB gzipped, and has no code of features that are not on screen", async ({
  page,
  mode,
}) => {
  test.skip(mode === "dev", "Development sends scripts as they are");
  // By address, since a pack is fetched and then imported from the cache.
  const bodies = new Map();
  page.on("response", (response) => bodies.set(response.url(), response.body()));
  await page.goto(app.url, { waitUntil: "networkidle" });
  await expect(button(page, "Agent")).toBeVisible();
  const all = await Promise.all(bodies.values());
  expect(all.reduce((sum, body) => sum + gzipSync(body).length, 0)).toBeLessThan(80_000);
  // One mark of each: the grid, YAML, the chat, the AI SDK, search, PDF, screenshots, browser windows and history.
  const marks =
    /grid-stack|YAMLParseError|onscreenAgentChat|AI_APICallError|MiniSearch|jsPDF|html2canvas|contentDocument|order\.txt/;
  expect(marks.exec(all.join())?.[0]).toBeUndefined();
});

test("the agent makes a space, patches a widget, remembers, and after a reload undoes the patch and makes a PDF", async ({
  page,
  mode,
}) => {
  test.setTimeout(90_000);
  const tile = page.locator("[data-widget-id=orders]");
  const sent = () => JSON.stringify(model.requests.at(-1).messages);

  /** Types a message, and approves each piece of code. */
  async function ask(text, ...replies) {
    model.willSay([...replies, `Did: ${text}`]);
    await page.getByLabel("Message").fill(text);
    await page.keyboard.press("Enter");
    for (const [{ name, arguments: input }] of replies.map(({ toolCalls }) => toolCalls)) {
      if (name !== "run_javascript") continue;
      await expect(page.getByRole("group", { name: "Code to approve" })).toContainText(JSON.parse(input).code);
      await button(page, "Run").click();
    }
    await expect(page.getByRole("log")).toContainText(`Did: ${text}`, { timeout: 30_000 });
    await expect(page.locator(".agent-panel [data-failed=true]")).toHaveCount(0);
  }

  await visit(page, app.url);
  await button(page, "Agent").click();
  if (mode === "build") {
    await button(page, "Connect a model").click();
    await page.getByLabel("Endpoint").fill(model.url);
    await page.getByLabel("Model", { exact: true }).fill("m");
    await button(page, "Save").click();
  }

  await ask("Make a space", runs('return space.spaces.createSpace({ title: "Workshop" });'));
  expect(JSON.stringify(model.requests.at(-2).messages)).not.toContain("patchWidget");
  expect(sent()).toContain("patchWidget");
  await ask(
    "Show orders",
    runs('return space.current.renderWidget({ id: "orders", renderer: (parent) => parent.append("3 coats") });'),
  );
  await expect(tile).toContainText("3 coats");
  const grid = await page.locator(".grid-stack").boundingBox();
  expect(grid.x + grid.width, "No widget lies behind the chat").toBeLessThan(
    (await page.locator(".agent-panel").boundingBox()).x,
  );
  await ask(
    "One more",
    runs('return space.current.readWidget("orders");'),
    runs('return space.current.patchWidget("orders", { edits: [{ find: "3 coats", replace: "4 coats" }] });'),
  );
  await expect(tile).toContainText("4 coats");
  await ask(
    "Remember",
    runs('await space.api.fileWrite("~/memory/behavior.system.include.md", ["Use", "centimetres."].join(" "));'),
  );

  await page.reload();
  await expect(tile).toContainText("4 coats");
  await ask(
    "Undo",
    calls("load_skill", { name: "time-travel" }),
    runs('const [step] = await space.timeTravel.list({ path: "~/spaces" }); return space.timeTravel.undo(step.id);'),
  );
  await expect(tile).toContainText("3 coats");
  expect(model.requests.at(-1).messages[0].content).toContain("Use centimetres.");
  expect(sent()).toContain("Did: Make a space");
  expect(sent()).toContain("overwrite: true");

  const download = page.waitForEvent("download");
  const report =
    '{ title: "Zamówienia", sections: [{ blocks: [document.querySelector("[data-widget-id]").innerText] }] }';
  const helper = '"/mod/_core/skillset/ext/skills/pdf-report/pdf-report.js"';
  await ask(
    "Print",
    calls("load_skill", { name: "pdf-report" }),
    runs(`return (await import(${helper})).downloadReportPdf(${report}, "orders.pdf");`),
  );
  expect(sent()).toContain("createHtmlPdf");
  expect(JSON.stringify(await readPdf(fs.readFileSync(await (await download).path())))).toMatch(/Zamówienia.*3 coats/);
});

test("every example in every first-party skill runs, and the modules that they write work", async ({
  context,
  mode,
}) => {
  test.skip(mode !== "serve" && !IS_THOROUGH, "It opens the whole app once for each skill");
  test.setTimeout(180_000);
  const files = fs.readdirSync(SKILLS, { recursive: true }).filter((name) => name.endsWith("SKILL.md"));
  const ids = files.map((name) => path.dirname(name)).sort();
  expect(ids.filter((id) => !id.includes("/"))).toHaveLength(11);

  for (const id of [...ids, "help-how-to-skill"]) {
    await test.step(id, async () => {
      const page = await context.newPage();
      await visit(page, app.url);
      await button(page, "Agent").waitFor();
      if (id === "space-widgets") await page.evaluate(() => space.spaces.createSpace({ title: "Examples" }));
      if (id === "help-how-to-skill") await page.evaluate(() => space.context.choose("mode:help"));
      // The shell examples of the help are run by the tests of the command line.
      await runExamples(page, id, id.startsWith("help-") ? ["sh"] : []);
      await page.close();
    });
  }
  if (mode === "build") return;

  const page = await context.newPage();
  await visit(page, app.url);
  await expect(page.getByText("Hello from my module")).toBeVisible();
  await page.getByRole("link", { name: "Counter" }).click();
  await expect(page.locator("h1")).toHaveText("Tally");
  await button(page, "0").click();
  await expect(button(page, "1")).toBeVisible();
  model.willSay([]);
  await page.evaluate(() => space.onscreenAgent.submitPrompt("Hello"));
  expect(JSON.stringify(model.requests.at(-1))).toMatch(/## Time.*recipes: Keep the person's recipes/);
});

test("a skill whose feature the app does not use is left out", async ({ page, start, mode }) => {
  test.skip(mode !== "serve", "The tree is the same in each mode");
  await visit(page, (await start({ "seamwork.yaml": "use: [skillset, memory]" })).url);
  const ids = await page.evaluate(async () => (await space.skills.catalog()).skills.map(({ id }) => id));
  expect(ids).toEqual(["development", "memory", "pdf-report", "screenshots"]);
});
