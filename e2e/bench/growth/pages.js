// The first-party modules, as a person or an agent works them in the page.
import assert from "node:assert/strict";
import { logIn, startApp, visit } from "seamwork/testing/playwright";
import { page as pageWith } from "../../support/folders.js";
import { startModel } from "../../support/model.js";
import { createRandom } from "../parts.js";
import { createWorkload } from "../workload.js";
import { article, skillFiles, times } from "./inputs.js";

const SHELL = pageWith('<x-extension id="body/start"></x-extension>');
const SKILLSET = "/mod/_core/skillset/ext/skills";

async function openApp(browser, config, { files, ...options } = {}) {
  const app = await startApp({ files: { "index.html": SHELL, "seamwork.yaml": config, ...files }, ...options });
  const page = await browser.newPage();
  await page.addInitScript("globalThis.bench = { ready() {} }");
  if (app.users) await logIn(page, app, "user0");
  await visit(page, app.url);
  async function stop() {
    await page.close();
    app.stop();
  }
  return { app, page, stop };
}

/** Playwright's own waits poll too seldom for a timing. */
const shows = (page, selector) => page.waitForFunction((each) => document.querySelector(each) !== null, selector);

async function openChat(browser, files) {
  const model = await startModel();
  const env = { SEAMWORK_MODEL_URL: model.url, SEAMWORK_MODEL: "mock" };
  const { app, page, stop } = await openApp(browser, "use: [onscreen_agent, dashboard]\nservices: [model]", {
    files,
    env,
  });
  async function ask(text) {
    assert.equal((await page.evaluate((each) => space.onscreenAgent.submitPrompt(each), text)).state, "done");
    model.requests.length = 0;
  }
  return { app, page, model, ask, stop: () => stop().then(model.stop) };
}

async function chatWithTurns({ size, seed, time, browser }) {
  const { words } = createRandom(seed);
  const { app, page, ask, stop } = await openChat(browser);
  for (let turn = 0; turn < size; turn++) await ask(words(30));
  await time("the next turn", () => ask("And then?"));
  async function reopen() {
    await page.evaluate(() => space.onscreenAgent.show());
    await page.waitForFunction(() => document.querySelector("[role=log]")?.textContent.includes("And then?"));
  }
  await time("open it again", reopen, {
    prepare: () => page.evaluate(() => space.onscreenAgent.hide()).then(() => visit(page, app.url)),
  });
  await stop();
}

async function chatWithPieces({ size, seed, time, browser }) {
  const { words } = createRandom(seed);
  const { model, ask, stop } = await openChat(browser);
  const answer = times(size, () => `**${words(1)}** ${words(30)}\n\n`)
    .join("")
    .slice(0, size * 4);
  await time("shown", () => ask("Tell me"), { prepare: () => model.willSay([answer], { chunkSize: 4 }) });
  await stop();
}

async function chatWithSkills({ size, seed, time, browser }) {
  const { ask, stop } = await openChat(browser, skillFiles(size, seed));
  await time("a turn", () => ask("Hello"));
  await stop();
}

async function skillsPage({ size, seed, time, browser }) {
  const { app, page, stop } = await openApp(browser, "use: [dashboard, skills]\nservices: [skills_api]", {
    files: skillFiles(size, seed),
  });
  const open = () =>
    page.evaluate(() => void space.router.goTo("skills")).then(() => shows(page, "[aria-label=Skills] li"));
  await time("open #/skills", open, { prepare: () => visit(page, app.url) });
  await stop();
}

async function history({ size, time, browser }) {
  const { app, page, stop } = await openApp(browser, "use: [dashboard, time_travel]\nservices: [files]");
  const write = (n) => page.evaluate((each) => space.api.fileWrite(`~/notes/${each % 20}.md`, `Edition ${each}`), n);
  for (let step = 0; step < size; step++) await write(step);
  const undoLast = async () => (await space.timeTravel.undo((await space.timeTravel.list())[0].id)).paths.length;
  await time("list and undo", async () => assert.equal(await page.evaluate(undoLast), 1));
  const open = () =>
    page.evaluate(() => void space.router.goTo("time_travel")).then(() => shows(page, "[aria-label=Steps] li"));
  await time("open #/time_travel", open, { prepare: () => visit(page, app.url) });
  await stop();
}

async function documents({ size, seed, time, browser }) {
  const html = article(size, seed);
  const { page, stop } = await openApp(browser, "use: [dashboard, web_browsing, skillset]", {
    files: { "public/article.html": html },
  });
  const { id } = await page.evaluate(() => space.browser.open("article.html"));
  await time("space.browser.read", async () =>
    assert.match(await page.evaluate((each) => space.browser.read(each), id), /Section 7/),
  );
  await page.evaluate((each) => space.browser.close(each), id);

  const { words } = createRandom(seed);
  const sections = times(size, (n) => ({
    heading: `Section ${n}`,
    blocks: [words(60), { type: "table", rows: [[words(1), n]] }],
  }));
  const sizeOf = async ([address, name, input]) => (await (await import(address))[name](input)).size;
  const makes = async (skill, name, input) =>
    assert.ok(await page.evaluate(sizeOf, [`${SKILLSET}/${skill}/${skill}.js`, name, input]));
  await time("a PDF of a report", () => makes("pdf-report", "createReportPdf", { title: "Report", sections }));
  await time("a PDF of HTML", () => makes("pdf-report", "createHtmlPdf", { html }));
  await page.evaluate((markup) => document.getElementById("stage").insertAdjacentHTML("beforeend", markup), html);
  await time("a screenshot", () => makes("screenshots", "screenshot"));
  await stop();
}

async function inspector({ size, seed, time, browser }) {
  const { app, page, stop } = await openApp(browser, "", {
    files: createWorkload({ modules: size, seed }).tree,
    mode: "dev",
  });
  await time("space.explain", async () =>
    assert.ok(await page.evaluate(async () => (await space.explain()).seams.length)),
  );
  const open = () => page.keyboard.press("Alt+Shift+I").then(() => page.locator("aside article").first().waitFor());
  const prepare = () => page.evaluate(() => sessionStorage.clear()).then(() => visit(page, app.url));
  await time("open the inspector", open, { prepare });
  await stop();
}

async function adminPage({ size, time, browser }) {
  const users = Object.fromEntries(times(size, (n) => [`user${n}`, { isAdmin: n === 0, groups: [`group${n >> 3}`] }]));
  const { app, page, stop } = await openApp(browser, "accounts: true", { users });
  await time("open /admin", () => page.goto(`${app.url}admin`).then(() => shows(page, "[aria-label=Users] li")));
  await stop();
}

export const PAGES = {
  "A chat of N turns": [200, chatWithTurns],
  "A reply in N pieces": [10_000, chatWithPieces],
  "A chat with N skills": [2000, chatWithSkills],
  "N skills": [2000, skillsPage],
  "N steps of history": [400, history],
  "A document of N sections": [200, documents],
  "N modules": [400, inspector],
  "N users": [10_000, adminPage],
};
