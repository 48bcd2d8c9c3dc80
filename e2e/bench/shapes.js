// Apps unlike the usual one, each at two sizes. Ten times the size should cost no more than ten times as much.
import assert from "node:assert/strict";
import { startApp } from "seamwork/testing/playwright";
import { page as pageWith } from "../support/folders.js";
import { openPage } from "./measure.js";
import { median, round, verdict } from "./numbers.js";

const seam = (id) => `<x-extension id="${id}"></x-extension>`;
const PART = '<p x-init="bench.ready()">part</p>';
const many = (count, fileOf) => Object.fromEntries(Array.from({ length: count }, (_, index) => fileOf(index)));
const functions = (count, prefix) =>
  Array.from({ length: count }, (_, n) => `${prefix}f${n} = function (a) { return a * ${n} + "${n}".length; };`).join(
    "\n",
  );

const openView = (parts) => (page) => page.evaluate((count) => bench.open("view", count), parts);

/** Each gives an app's files, and what to time in its page. */
const SHAPES = {
  "One seam with N contributions: open it (ms)": [
    2000,
    (size) => ({
      files: {
        "mod/bench/app/view.html": seam("wide"),
        ...many(size, (n) => [
          `mod/bench/m${n % 100}/ext/html/wide/${n}.html`,
          `<style>.c${n} { order: 1; }</style>${PART}`,
        ]),
      },
      time: openView(size),
    }),
  ],

  "Seams N deep: open them (ms)": [
    100,
    (size) => ({
      files: {
        "mod/bench/app/view.html": seam("level0"),
        ...many(size, (n) => [`mod/bench/m${n}/ext/html/level${n}/a.html`, PART + seam(`level${n + 1}`)]),
      },
      time: openView(size),
    }),
  ],

  "N hooks on a point: a call (µs)": [
    500,
    (size) => ({
      files: {
        "mod/bench/app/calls.js": "export const run = space.extend(import.meta, async function run(n) { return n; });",
        ...many(size, (n) => [
          `mod/bench/m${n}/ext/js/bench/app/calls.js/run/end/add.js`,
          "export default (call) => { call.result++; };",
        ]),
      },
      // The engine takes some rounds to optimise hundreds of functions.
      time: async (page) =>
        (await page.evaluate((gain) => bench.calls("/mod/bench/app/calls.js", "run", gain, 12), size)) / 1000,
    }),
  ],

  "A script and a package of N functions, shared by 50 views: open one (ms)": [
    20_000,
    (size) => ({
      files: {
        "node_modules/large/package.json": '{ "name": "large", "main": "index.js" }',
        "node_modules/large/index.js": functions(size, "exports."),
        "mod/bench/app/large.js": `export { default as large } from "large";\n${functions(size, "export const ")}`,
        ...many(50, (n) => [
          `mod/bench/app/view${n || ""}.html`,
          `<script type="module">import * as all from "./large.js"; globalThis.all${n} = all;</script>${PART}`,
        ]),
      },
      time: openView(1),
    }),
  ],

  "A tag that changes every frame, among N gates: a frame's work (ms)": [
    1000,
    (size) => ({
      files: {
        "mod/bench/app/view.html": `<x-context id="tags"></x-context>${seam("gated")}${PART}`,
        ...many(size, (n) => [`mod/bench/m${n % 100}/ext/html/gated/${n}.html`, `<i data-when="tag:${n}">${n}</i>`]),
      },
      async time(page) {
        await openView(1)(page);
        // The first round fetches what the gates open.
        await page.evaluate(changeTags);
        const time = await page.evaluate(changeTags);
        assert.deepEqual(await page.locator("i").allTextContents(), ["59"]);
        return time;
      },
    }),
  ],
};

async function changeTags() {
  const FRAMES = 60;
  let busy = 0;
  for (let frame = 0; frame < FRAMES; frame++) {
    await new Promise(requestAnimationFrame);
    const began = performance.now();
    document.getElementById("tags").dataset.tags = `tag:${frame}`;
    await new Promise((resolve) => setTimeout(resolve));
    busy += performance.now() - began;
  }
  return busy / FRAMES;
}

async function measure(browser, { files, time }, runs) {
  const began = performance.now();
  const app = await startApp({ files: { "index.html": pageWith(), ...files } });
  const start = performance.now() - began;
  const times = [];
  for (let run = 0; run < runs; run++) {
    const page = await openPage(browser, 0);
    await page.goto(app.url);
    await page.waitForSelector("html[data-space-started]", { state: "attached" });
    times.push(await time(page));
    await page.close();
  }
  app.stop();
  return { start, time: median(times) };
}

export async function benchShapes(browser, runs) {
  const rows = {};
  for (const [title, [size, create]] of Object.entries(SHAPES)) {
    const small = await measure(browser, create(size / 10), runs);
    const large = await measure(browser, create(size), runs);
    const growth = large.time / small.time;
    rows[title] = {
      N: size,
      "at N/10": round(small.time),
      "at N": `${round(large.time)} (${round(growth)}×)`,
      "serve starts (ms)": `${round(small.start)}, ${round(large.start)}`,
      target: verdict("10×", growth <= 10),
    };
  }
  return rows;
}
