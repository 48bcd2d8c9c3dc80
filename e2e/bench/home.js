// A home of 10,000 files, and a space of 100 widgets, on the server and in the browser.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { createFolder, startApp, visit } from "seamwork/testing/playwright";
import { launchOptions } from "../../scripts/chromium.mjs";
import { page as pageWith } from "../support/folders.js";
import { median, round } from "./numbers.js";

const FILES = 10_000;
const WIDGETS = 100;
const APP = {
  "index.html": pageWith('<x-extension id="body/start"></x-extension>'),
  "seamwork.yaml": "use: [spaces, time_travel]\nservices: [files]",
};

function spaceOf(id, count) {
  const ids = Array.from({ length: count }, (_, index) => `w${index}`);
  const renderer = "(parent) => { parent.textContent = 'Ready'; globalThis.onWidget?.(); }";
  return Object.fromEntries([
    [`spaces/${id}/space.yaml`, `schema: spaces/v2\ntitle: ${id}\nlayout_order: [${ids}]\n`],
    ...ids.map((widget) => [
      `spaces/${id}/widgets/${widget}.yaml`,
      `schema: space-widget/v1\nid: ${widget}\nname: ${widget}\ncols: 4\nrows: 2\nrenderer: |\n  ${renderer}\n`,
    ]),
  ]);
}

const notes = Array.from({ length: FILES }, (_, index) => [
  `notes/${index % 100}/${index}.md`,
  "A line of a note.\n".repeat(50),
]);
const HOME = { ...Object.fromEntries(notes), ...spaceOf("one", 1), ...spaceOf("large", WIDGETS) };

/** Runs in the page. Each task checks its own result. */
async function measure({ runs, files, widgets }) {
  const { fileList, fileRead, fileWrite } = space.api;
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  async function open(id, count) {
    let left = count;
    await new Promise((resolve) => {
      globalThis.onWidget = () => --left === 0 && resolve();
      space.router.goTo("spaces", { params: { id } });
    });
    await painted();
    return document.querySelectorAll("[data-widget-id]").length === count;
  }
  const hundred = Array.from({ length: 100 }, (_, index) => `~/notes/${index}/${index}.md`);
  const tasks = {
    list: async () => (await fileList({ path: "~/notes", recursive: true, endsWith: ".md" })).paths.length === files,
    read: async () => (await fileRead(hundred[0])).content.length > 0,
    readMany: async () => (await fileRead({ files: hundred })).count === 100,
    write: async () => (await fileWrite("~/scratch.txt", String(Math.random()))).version.length > 0,
    one: () => open("one", 1),
    large: () => open("large", widgets),
  };

  const samples = {};
  for (let run = 0; run < runs; run++) {
    for (const [name, task] of Object.entries(tasks)) {
      space.router.goTo("dashboard");
      await new Promise((resolve) => setTimeout(resolve, 100));
      const began = performance.now();
      if (!(await task())) throw new Error(`${name} gave a wrong result`);
      samples[name] = [...(samples[name] ?? []), performance.now() - began];
    }
  }
  return samples;
}

async function benchMode(browser, mode, runs) {
  const data = createFolder(
    Object.fromEntries(Object.entries(HOME).map(([name, text]) => [`users/local/${name}`, text])),
  );
  const app = await startApp({ mode, files: APP, data });
  // A profile on disk, since a private window keeps its storage in memory.
  const context = await browser.browserType().launchPersistentContext(createFolder(), launchOptions);
  const page = await context.newPage();
  await visit(page, app.url);
  if (mode === "build") {
    const files = Object.entries(HOME).map(([name, content]) => ({ path: `~/${name}`, content }));
    await page.evaluate((list) => space.api.fileWrite({ files: list }).then(() => {}), files);
  }
  const samples = await page.evaluate(measure, { runs, files: FILES, widgets: WIDGETS });
  await context.close();
  app.stop();
  return { samples, home: path.join(data, "users/local") };
}

/** The same on the disk, with no server, page or rules. */
function timeFloors(home, runs) {
  const read = (index) => fs.readFileSync(`${home}/notes/${index}/${index}.md`, "utf8");
  const tasks = {
    list: () => assert.ok(fs.readdirSync(`${home}/notes`, { recursive: true }).length > FILES),
    read: () => read(0),
    readMany: () => Array.from({ length: 100 }, (_, index) => read(index)),
    write: () => fs.writeFileSync(`${home}/floor.txt`, String(Math.random()), { flush: true }),
  };
  const time = (task) => {
    const began = performance.now();
    task();
    return performance.now() - began;
  };
  return Object.fromEntries(
    Object.entries(tasks).map(([name, task]) => [name, median(Array.from({ length: runs }, () => time(task)))]),
  );
}

export async function benchHome(browser, runs) {
  const onServer = await benchMode(browser, "serve", runs);
  const inBrowser = await benchMode(browser, "build", runs);
  const floors = timeFloors(onServer.home, runs);
  const labels = {
    list: `List ${FILES} files`,
    read: "Read a file",
    readMany: "Read 100 files",
    write: "Write a file, with history",
    one: "Open a space of 1 widget",
    large: `Open a space of ${WIDGETS} widgets`,
  };
  const row = (name) => ({
    "serve, ms": round(median(onServer.samples[name])),
    "build, ms": round(median(inBrowser.samples[name])),
    ...(name in floors && { "node:fs, ms": round(floors[name]) }),
  });
  return Object.fromEntries(Object.entries(labels).map(([name, label]) => [label, row(name)]));
}
