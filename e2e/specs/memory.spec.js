import fs from "node:fs";
import path from "node:path";
import { startApp } from "seamwork/testing/playwright";
import { runExamples } from "../support/examples.js";
import { page as pageWith } from "../support/folders.js";
import { openFixture } from "../support/home-fixture.js";
import { runs, startModel } from "../support/model.js";
import { test as base, expect, seam, visit } from "../support/test.js";

const FILES = {
  "index.html": pageWith(seam("body/start")),
  "seamwork.yaml": "use: [onscreen_agent, memory, time_travel]\nservices: [model, files]",
  "mod/_core/dashboard/view.html": "<h1>Home</h1>",
};

let model;
let app;
base.beforeAll(async ({ mode }) => {
  model = await startModel();
  app = await startApp({ mode, files: FILES, env: { SEAMWORK_MODEL_URL: model.url, SEAMWORK_MODEL: "mock" } });
});
base.afterAll(async () => {
  app.stop();
  await model.stop();
});

const button = (page, name) => page.getByRole("button", { name, exact: true });

/** The home is empty, and the agent has a model. */
const test = base.extend({
  page: async ({ page, mode, reported: _ }, use) => {
    await visit(page, app.url);
    await page.evaluate(async () => space.api.fileDelete({ files: (await space.api.fileList("~")).paths }));
    await button(page, "Agent").click();
    if (mode === "build") {
      await button(page, "Connect a model").click();
      await page.getByLabel("Endpoint").fill(model.url);
      await page.getByLabel("Model", { exact: true }).fill("mock");
      await button(page, "Save").click();
    }
    await expect(page.getByLabel("Message")).toBeVisible();
    await use(page);
  },
});

/** Gives the parts of the run's last request. */
async function ask(page, ...replies) {
  model.willSay(replies);
  expect(await page.evaluate(() => space.onscreenAgent.submitPrompt("Hello"))).toEqual({ state: "done" });
  const { messages } = model.requests.at(-1);
  return { system: messages[0].content, transient: messages.at(-1).content.split("<transient>")[1] ?? "" };
}

function write(page, contents) {
  const files = Object.entries(contents).map(([name, content]) => ({ path: `~/${name}`, content }));
  return page.evaluate((all) => space.api.fileWrite({ files: all }), files);
}

function includesIn(text) {
  return [...text.matchAll(/<memory path="(.*?)">\n(.*?)\n<\/memory>/gs)].map(([, file, body]) => `${file}: ${body}`);
}

test("include files enter each request by path, fresh, for one listing and one read", async ({ page }) => {
  const empty = await ask(page);
  expect(empty.system).toContain('<skill name="memory">');
  expect(empty.transient).toBe("");

  await openFixture(page, "memory");
  await write(page, {
    "z.system.include.md": "Last",
    "a/b/c.system.include.md": "\uFEFFFirst\r\n",
    "blank.system.include.md": " ",
    "other.include.md": "No",
    ".history/old.system.include.md": "No",
  });
  const first = await ask(page);
  expect(includesIn(first.system)).toEqual([
    "~/a/b/c.system.include.md: First",
    "~/memory/behavior.system.include.md: - Answer in one sentence.",
    "~/z.system.include.md: Last",
  ]);
  expect(includesIn(first.transient)).toEqual([
    "~/memory/memories.transient.include.md: - The sewing machine takes size 80 needles.",
  ]);

  await page.evaluate(() => {
    for (const name of ["fileList", "fileReadEach"]) {
      const original = space.api[name];
      space.api[name] = (...args) => {
        if (JSON.stringify(args).includes(".include.md")) log.push(name);
        return original(...args);
      };
    }
  });
  const asking = ask(page, runs('await space.api.fileWrite("~/memory/memories.transient.include.md", "Likes tea")'));
  await button(page, "Run").click();
  const second = await asking;
  expect(second.system).toBe(first.system);
  expect(includesIn(second.transient)).toEqual(["~/memory/memories.transient.include.md: Likes tea"]);
  expect(await page.evaluate(() => log)).toEqual(["fileList", "fileReadEach", "fileList", "fileReadEach"]);
});

test("a bad or huge file is left out, reported and noted, and the others arrive", async ({ page, mode, reported }) => {
  const full = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`${n}.transient.include.md`, "x".repeat(30_000)]));
  await write(page, { ...full, "6.transient.include.md": "Fits", "a.system.include.md": "x".repeat(33_000) });
  await page.evaluate(() => space.api.fileWrite("~/b.system.include.md", new Uint8Array([255])));
  await write(page, { "d.system.include.md": "Good" });
  const hasDisk = mode !== "build";
  if (hasDisk) fs.symlinkSync("nowhere", path.join(app.data, "users/local/c.system.include.md"));

  const { system, transient } = await ask(page);
  expect(includesIn(system)).toEqual([
    "~/a.system.include.md: (Left out: it is over 32 kB. Shorten it.)",
    "~/b.system.include.md: (Left out: it is not UTF-8 text.)",
    ...(hasDisk ? [expect.stringMatching(/^~\/c.*Left out.*is a link/)] : []),
    "~/d.system.include.md: Good",
  ]);
  expect(includesIn(transient).slice(4)).toEqual([
    "~/5.transient.include.md: (Left out: files of its kind may hold 128 kB in all.)",
    "~/6.transient.include.md: Fits",
  ]);
  expect(await reported(/include\.md is left out of the agent's prompt/)).toHaveLength(hasDisk ? 4 : 3);
  if (hasDisk) fs.rmSync(path.join(app.data, "users/local/c.system.include.md"));
});

test("the skill's examples remember a fact and correct it", async ({ page }) => {
  await runExamples(page, "memory");
  await visit(page, app.url);
  const { transient } = await ask(page);
  expect(includesIn(transient)).toEqual(["~/memory/memories.transient.include.md: - Lives in Bergen."]);
});
