import { gunzipSync } from "node:zlib";
import { startApp } from "seamwork/testing/playwright";
import { page as pageWith } from "../support/folders.js";
import { FAULTS, seededFaults, test } from "../support/proxy.js";
import { component, expect, seam, visit } from "../support/test.js";

const SEEDS = Number(process.env.RUNS ?? 4);
const at = (name) => `mod/acme/a/${name}`;
const later = (markup) => `<template x-if="true">${markup}</template>`;
const usesShared = (word) => `<script type="module">import { say } from "./shared.js"; say("${word}");</script>`;

// Each part of the app adds its word to the page's `log`, and has that word in the name of its file.
const WORDS = "boot classic computed hooked lazy one own sheet skill two".split(" ");
const FILES = {
  "index.html": pageWith(
    `${seam("first")}<script type="module" src="/mod/acme/a/own.js"></script>`,
    '<link rel="stylesheet" href="/mod/acme/a/page.css">',
  ),
  "eager.html": pageWith(component(`/${at("one.html")}`)),
  [at("page.css")]: "body { margin: 3px }",
  [at("own.js")]: 'log.push("own");',
  [at("ext/js/_core/framework/initializer.js/initialize/end/boot.js")]: 'export default () => { log.push("boot"); };',
  [at("ext/html/first/x.html")]: `<div x-data>
    ${["one", "two", "classic", "sheet"].map((name) => later(component(`/${at(name)}.html`))).join("")}
    <x-extension :id="'la' + 'zy'"><i x-init="log.push('fallback')"></i></x-extension>
    <i x-init="log.push((await import('/${at("computed.js")}')).default)"></i>
    <i x-init="log.push(await (await import('/${at("hooked.js")}')).run())"></i>
    <i x-init="log.push((await space.skills.load('skill')).body)"></i>
  </div>`,
  [at("shared.js")]: "export const say = (word) => log.push(word);",
  [at("one.html")]: usesShared("one"),
  [at("two.html")]: usesShared("two"),
  [at("classic.html")]: '<script>log.push("classic")</script>',
  [at("sheet.html")]: `<link rel="stylesheet" href="/sheet.css">
    <b x-init="getComputedStyle($el).order === '1' && log.push('sheet')"></b>`,
  "public/sheet.css": "b { order: 1 }",
  [at("ext/html/lazy/x.html")]: '<script type="module">log.push("lazy")</script>',
  [at("extra.html")]: "extra",
  [at("computed.js")]: 'export default "computed";',
  [at("hooked.js")]: 'export const run = space.extend(import.meta, async function run() { return "hook"; });',
  [at("ext/js/acme/a/hooked.js/run/end/x.js")]: 'export default (call) => { call.result += "ed"; };',
  [at("ext/skills/skill/SKILL.md")]: "skill",
};

test.skip(({ mode }) => mode === "dev", "Vite's own client is on the line too");

let app;
test.beforeAll(async ({ mode }) => {
  app = await startApp({ mode, files: FILES });
});
test.beforeEach(({ gateway }) => {
  gateway.target = app.url;
});
test.afterAll(() => app?.stop());

const words = (page) => page.evaluate(() => log.toSorted());
const notice = (page) => page.getByRole("alert");

/** The words that are missing with no explanation, or are there and should not be. */
function unexplained(wanted) {
  const reports = JSON.stringify(globalThis.space?.diagnostics.map(({ file, message }) => file + message) ?? []);
  const offersReload = document.querySelector("[role=alert]");
  const missing = wanted.filter((word) => !log.includes(word) && !reports.includes(word) && !offersReload);
  const wrong = log.filter((word, index) => !wanted.includes(word) || log.indexOf(word) !== index);
  const isUnstyled = getComputedStyle(document.body).marginTop !== "3px" && !offersReload;
  return [...missing, ...wrong, ...(isUnstyled ? ["page.css"] : [])];
}

test("on a clean network every part of the app arrives, and nothing is offered", async ({ page, gateway }) => {
  await visit(page, gateway.url);
  await expect.poll(() => words(page)).toEqual(WORDS);
  await expect(notice(page)).toHaveCount(0);
});

test.describe("with requests dropped, refused, delayed and cut", () => {
  // Which errors are reported is up to the seed.
  test.use({ reported: async ({ context: _ }, use) => use() });

  for (let seed = 1; seed <= SEEDS; seed++) {
    test(`each part arrives once, or its absence is named (seed ${seed})`, async ({ page, gateway }) => {
      const faults = seededFaults(seed, seed % 2 ? 0.25 : 0.5);
      // A page that does not arrive at all is the browser's to explain.
      gateway.faultFor = (path) => (path === "/" ? FAULTS.none : faults(path));
      await page.goto(gateway.url);
      await expect.poll(() => page.evaluate(unexplained, WORDS)).toEqual([]);
    });
  }

  test("the page names its runtime, its own script or its stylesheet if that is lost", async ({ page, gateway }) => {
    for (const [pattern, fault] of [
      [/seamwork-/, FAULTS.cut],
      [/own\.js/, FAULTS.refuse],
      [/page\.css/, FAULTS.drop],
    ]) {
      gateway.faultFor = (path) => (pattern.test(path) ? fault : uncached);
      await page.goto(gateway.url);
      await expect(notice(page)).toHaveText(pattern);
    }
  });

  test("a reload is offered if the page's chunks are lost, and its boot hooks with them", async ({ page, gateway }) => {
    gateway.faultFor = (path) => (/^\/assets\/\w+\/.*(?<!own)\.js$/.test(path) ? FAULTS.drop : FAULTS.none);
    await page.goto(gateway.url);
    await expect(notice(page)).toHaveText(/did not load/);
  });

  test("a chunk that is lost once comes again, or in Firefox leads to a reload", async ({
    page,
    gateway,
    browserName,
  }) => {
    const html = await (await fetch(`${app.url}eager.html`)).text();
    const lost = new Set([...html.matchAll(/modulepreload" href="(.*?)"/g)].map(([, href]) => href));
    gateway.faultFor = (path) => (lost.delete(path) ? FAULTS.refuse : FAULTS.none);
    await page.goto(`${gateway.url}eager.html`);
    if (browserName === "firefox") await expect(notice(page)).toHaveText("A part of this app did not load. Reload");
    else await expect.poll(() => words(page)).toEqual(["boot", "one"]);
    expect([...lost]).toEqual([]);
  });

  test("a reload is offered once the host asks for a login", async ({ page, gateway, mount }) => {
    await visit(page, gateway.url);
    gateway.faultFor = () => (_, response) => response.writeHead(401).end();
    await mount(component(`/${at("extra.html")}`));
    await expect(notice(page)).toHaveText(/Reload/);
  });

  test("the page says so if it is itself cut short", async ({ page, gateway }) => {
    gateway.faultFor = (path) => (path === "/" ? endEarly("seamwork-manifest") : FAULTS.none);
    await page.goto(gateway.url);
    await expect(notice(page)).toHaveText(/did not load/);
  });
});

test("half a component is not taken for none, nor kept in the cache", async ({ page, gateway, mount, stage }) => {
  await visit(page, gateway.url);
  await expect.poll(() => words(page)).toEqual(WORDS);
  const faults = [endEarly("//pack ")];
  gateway.faultFor = () => faults.shift();
  await mount(component(`/${at("extra.html")}`));
  await expect(stage).toHaveText("extra");
});

/** As a gateway does that has lost its host: what it has got goes out as if it were all. */
function endEarly(mark) {
  return ({ status, headers: { "content-length": _, "content-encoding": encoding, ...headers }, body }, response) => {
    const plain = encoding ? gunzipSync(body) : body;
    response.writeHead(status, headers).end(plain.subarray(0, plain.lastIndexOf(mark) + mark.length + 5));
  };
}

function uncached({ headers, ...reply }, response) {
  FAULTS.none({ ...reply, headers: { ...headers, "cache-control": "no-store" } }, response);
}
