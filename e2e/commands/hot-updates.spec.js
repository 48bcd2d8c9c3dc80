import fs from "node:fs";
import path from "node:path";
import { createFolder, page as pageWith, writeFiles } from "../support/folders.js";
import { test as base, component, expect, seam, settle, visit } from "../support/test.js";

const A = "mod/acme/a";
const counter = (name, more = "") =>
  `<button id="${name}" x-data="{ n: 0 }" @click="n++" x-text="'${name}' + n"></button>${more}`;
const addTo = (amount) => `export default (call) => { call.result += ${amount}; };`;

const FILES = {
  "index.html": pageWith(
    seam("s") + seam("empty", "none"),
    `<link rel="stylesheet" href="/${A}/linked.css"><link rel="stylesheet" href="/own.css">`,
  ),
  "seamwork.yaml": "layers: [top]",
  "top/mod/.keep": "",
  "own.css": "",
  "lib.js": "",
  [`${A}/ext/html/s/a.html`]: counter("a"),
  [`${A}/ext/html/s/c.html`]: component(`/${A}/part.html`),
  [`${A}/part.html`]: `<link rel="stylesheet" href="look.css"><script type="module" src="store.js"></script>${counter("c")}`,
  [`${A}/look.css`]: '@import "inner.css";',
  [`${A}/inner.css`]: "",
  [`${A}/linked.css`]: "",
  [`${A}/imported.css`]: "",
  [`${A}/store.js`]:
    'import "./imported.css"; import "../../../lib.js"; globalThis.run = space.extend(import.meta, async function run() { return 0; });',
  [`${A}/unused.js`]: "export default 1;",
  [`${A}/ext/skills/one/SKILL.md`]: "---\nmetadata:\n  placement: system\n---\nOld",
};

/** A page whose counters stand at 1. Unless `reloads` is called, it must still be the same page at the end. */
const test = base.extend({
  live: async ({ page, start }, use) => {
    const app = await start(FILES, { mode: "dev" });
    const connected = page.waitForEvent("console", (message) => message.text().includes("[vite] connected"));
    await visit(page, app.url);
    await connected;
    for (const id of ["#a", "#c"]) await page.locator(id).click();
    let expectsReload = false;
    const inApp = (name) => path.join(app.folder, name);

    await use({
      app,
      save: (files) => writeFiles(app.folder, files),
      remove: (name) => fs.rmSync(inApp(name), { recursive: true }),
      rename: (from, to) => fs.renameSync(inApp(from), inApp(to)),
      shows: (text) => expect(page.locator("#s")).toHaveText(text),
      gives: (task, value) => expect.poll(() => page.evaluate(task)).toEqual(value),
      async reloads(files, reason) {
        expectsReload = true;
        const said = page.waitForEvent("console", (message) => message.text().startsWith("[seamwork] Reloaded"));
        writeFiles(app.folder, files);
        expect((await said).text()).toMatch(reason);
        await expect.poll(app.output).toMatch(reason);
        await expect(page.locator("#a")).toHaveText("a0");
      },
    });
    await settle(page);
    if (!expectsReload) await expect(page.locator("#a")).toHaveText("a1");
  },
});

test("a contribution is added, edited, reordered, renamed and deleted, and its neighbours keep their state", async ({
  page,
  live,
}) => {
  const [file, renamed] = ["mod/new/b/ext/html/s/b.html", `${A}/ext/html/s/b.html`];
  live.save({ [file]: "new" });
  await live.shows("a1c1new");
  live.save({ [file]: '<i data-order="1">first</i>' });
  await live.shows("firsta1c1");
  live.save({ [file]: "b" });
  await live.shows("a1c1b");
  live.rename(file, renamed);
  await live.shows("a1bc1");
  live.remove(renamed);
  await live.shows("a1c1");

  live.save({ [`${A}/ext/html/empty/x.html`]: "filled" });
  await expect(page.locator("#empty")).toHaveText("filled");
  live.remove(`${A}/ext/html/empty`);
  await expect(page.locator("#empty")).toHaveText("none");
});

test("a data-when is added, changed and removed, and the neighbours keep their state", async ({ live, page }) => {
  const gated = (gate) => ({ [`${A}/ext/html/s/b.html`]: `<i ${gate}>b</i>` });
  live.save(gated('data-when="none: [mode:help]"'));
  await live.shows("a1bc1");
  live.save(gated('data-when="mode:help"'));
  await live.shows("a1c1");
  await page.evaluate(() => space.context.choose("mode:help"));
  await live.shows("a1bc1");
  await page.evaluate(() => space.context.choose("mode:help", false));
  live.save(gated(""));
  await live.shows("a1bc1");
});

test("a component remounts alone when it is edited, saved by rename, overridden, deleted and put back", async ({
  live,
  reported,
}) => {
  live.save({ [`${A}/part.html`]: "edited" });
  await live.shows("a1edited");
  live.save({ [`${A}/part.html.tmp`]: "renamed" });
  live.rename(`${A}/part.html.tmp`, `${A}/part.html`);
  await live.shows("a1renamed");
  live.save({ [`top/${A}/part.html`]: "higher" });
  await live.shows("a1higher");
  live.remove(`top/${A}/part.html`);
  await live.shows("a1renamed");
  live.remove(`${A}/part.html`);
  await reported(/part.html is not shown: there is no such component/);
  live.save({ [`${A}/part.html`]: "back" });
  await live.shows("a1back");
});

test("a component's own script runs again when its text changes, and only then", async ({ live, logged }) => {
  const part = (word, markup) => ({
    [`${A}/part.html`]: `${markup}\n<script type="module">log.push("${word}")</script>`,
  });
  for (const [word, markup] of [
    ["one", "1"],
    ["one", "\n2"],
    ["two", "3"],
    ["one", "4"],
  ]) {
    live.save(part(word, markup));
    await live.shows(new RegExp(`${markup.trim()}\\s*$`));
  }
  await logged(["one", "two", "one"]);
});

test("a stylesheet changes in place, however the page came by it, and nothing remounts", async ({ page, live }) => {
  for (const [index, name] of [`${A}/inner.css`, `${A}/linked.css`, `${A}/imported.css`, "own.css"].entries()) {
    live.save({ [name]: `#c { --sheet-${index}: on }` });
    await expect(page.locator("#c")).toHaveCSS(`--sheet-${index}`, "on");
  }
  live.save({ [`${A}/inner.css`]: "" });
  await expect(page.locator("#c")).toHaveCSS("--sheet-0", "");
  await live.shows("a1c1");
});

test("a hook is added, edited, renamed and deleted", async ({ live }) => {
  const folder = `${A}/ext/js/acme/a/store.js/run/end`;
  const run = () => globalThis.run();
  await live.gives(run, 0);
  live.save({ [`${folder}/x.js`]: addTo(1) });
  await live.gives(run, 1);
  live.save({ [`${folder}/x.js`]: addTo(2), [`${folder}/y.ts`]: "export default (call) => { call.result *= 10; };" });
  await live.gives(run, 20);
  live.rename(`${folder}/x.js`, `${folder}/z.js`);
  await live.gives(run, 2);
  live.remove(folder);
  await live.gives(run, 0);
});

test("a skill is edited, added and deleted, and one that is loaded stays so", async ({ page, live }) => {
  const ids = async () => (await space.skills.catalog()).skills.map(({ id }) => id);
  await page.evaluate(() => space.skills.load("one"));
  live.save({ [`${A}/ext/skills/one/SKILL.md`]: "---\nmetadata:\n  placement: system\n---\nNew" });
  await live.gives(async () => (await space.skills.inPrompt()).system.map(({ body }) => body), ["New"]);
  live.save({ [`${A}/ext/skills/two/SKILL.md`]: "" });
  await live.gives(ids, ["one", "two"]);
  live.remove(`${A}/ext/skills/one`);
  await live.gives(ids, ["two"]);
});

test("a syntax error shows the overlay, and the next save recovers with nothing lost", async ({ page, live }) => {
  const hook = `${A}/ext/js/acme/a/store.js/run/end/x.js`;
  const overlay = page.locator("vite-error-overlay");
  live.save({ [hook]: "\nexport default ( {{" });
  await expect(overlay).toContainText(/x.js:2 does not parse/);
  live.save({ [hook]: addTo(5) });
  await expect(overlay).toHaveCount(0);
  await live.gives(() => globalThis.run(), 5);

  live.save({ [`${A}/store.js`]: "(" });
  await expect(overlay).toContainText("store.js:1");
  live.save({ [`${A}/store.js`]: FILES[`${A}/store.js`] });
  await expect(overlay).toHaveCount(0);
});

test("a script that the page has not run changes with no reload", async ({ page, live }) => {
  live.save({ [`${A}/unused.js`]: "export default 2;", [`${A}/part.html`]: "seen" });
  await live.shows("a1seen");
  expect(await page.evaluate(async () => (await import("/mod/acme/a/unused.js")).default)).toBe(2);
});

test("what cannot be swapped reloads the page, and says why", async ({ page, live }) => {
  await live.reloads(
    { [`${A}/store.js`]: `${FILES[`${A}/store.js`]} log.push("new");` },
    /store.js changed, and it has run/,
  );
  await page.evaluate(() => import("/mod/acme/a/store.js"));
  await live.gives(() => log, ["new"]);
  await live.reloads({ "lib.js": "export {};" }, /lib.js changed/);
  await live.reloads({ "index.html": `${FILES["index.html"]}<!-- -->` }, /index.html changed/);
  await live.reloads({ "seamwork.yaml": "config: { a: 1 }" }, /config in seamwork.yaml changed/);
  await live.reloads(
    { [`${A}/ext/js/_core/framework/initializer.js/initialize/end/x.js`]: addTo(0) },
    /run only at boot/,
  );
});

test("a mistake is printed when it is saved", async ({ live }) => {
  live.save({ [`${A}/ext/html/emtpy/x.html`]: "" });
  await expect.poll(live.app.output).toMatch(/emtpy\/x.html:1 never shows.*Did you mean "empty"/);
});

base("a new panel gets its card", async ({ page, start }) => {
  const app = await start(
    { "index.html": pageWith(seam("body/start")), "seamwork.yaml": "use: [dashboard]" },
    { mode: "dev" },
  );
  await visit(page, app.url);
  await page.getByText("No panels yet").waitFor();
  await page.getByLabel("Filter panels").fill("new");
  writeFiles(app.folder, { [`${A}/ext/panels/a.yaml`]: "name: New\npath: a/b" });
  await expect(page.locator(".space-card h3")).toHaveText("New");
  await expect(page.getByLabel("Filter panels")).toHaveValue("new");
});

test("a file with a syntax error holds back no other file's update", async ({ page, live }) => {
  live.save({ [`${A}/scratch.js`]: "const = ;" });
  await expect(page.locator("vite-error-overlay")).toContainText("scratch.js");
  live.save({ [`${A}/part.html`]: "edited" });
  await live.shows("a1edited");
});

test("imported JSON that is broken and then mended recovers", async ({ page, live }) => {
  const part =
    '<script type="module">import data from "./data.json"; globalThis.data = data;</script><i x-text="data"></i>';
  live.save({ [`${A}/data.json`]: "1", [`${A}/part.html`]: part });
  await live.shows("a11");
  live.save({ [`${A}/data.json`]: "{" });
  await expect(page.locator("vite-error-overlay")).toContainText("data.json");
  await live.reloads({ [`${A}/data.json`]: "2" }, /data.json changed/);
  await live.shows("a02");
});

test("a remount keeps the cascade, and an @import that the browser follows is refreshed", async ({ page, live }) => {
  const styled = (colour, text) => `<style>#s { color: ${colour} }</style>${text}`;
  live.save({
    [`${A}/ext/html/s/d.html`]: styled("red", "d"),
    [`${A}/ext/html/s/e.html`]: styled("rgb(0, 0, 1)", "e"),
  });
  await live.shows("a1c1de");
  live.save({
    [`${A}/ext/html/s/d.html`]: styled("red", "D"),
    [`${A}/linked.css`]: '@import "deep.css" layer(a);',
    [`${A}/deep.css`]: "#s { --deep: 1 }",
  });
  await live.shows("a1c1De");
  await expect(page.locator("#s")).toHaveCSS("color", "rgb(0, 0, 1)");
  await expect(page.locator("#s")).toHaveCSS("--deep", "1");
  live.save({ [`${A}/deep.css`]: "#s { --deep: 2 }" });
  await expect(page.locator("#s")).toHaveCSS("--deep", "2");
});

test("an inline script whose effects last, or fetched data, reloads the page", async ({ page, live }) => {
  const file = `${A}/part.html`;
  live.save({
    [file]: '<script type="module">customElements.define("a-b", class extends HTMLElement {});</script>one',
    [`${A}/a.txt`]: "",
  });
  await live.shows("a1one");
  await live.reloads(
    { [file]: '<script>const word = "two";</script><i x-text="word"></i>' },
    /called define cannot be undone/,
  );
  await live.shows("a0two");
  await live.reloads(
    { [file]: '<script>const word = "three";</script><i x-text="word"></i>' },
    /cannot be declared again/,
  );
  await live.shows("a0three");
  await page.evaluate(async () => (await fetch("/mod/acme/a/a.txt")).text());
  await live.reloads({ [`${A}/a.txt`]: "new" }, /a.txt changed/);
});

base("a layer outside the app that is deleted and made again is picked up", async ({ page, start }) => {
  const layerWith = (text) => ({ [`${A}/ext/html/s/x.html`]: text });
  const layer = createFolder(layerWith("one"));
  const app = await start({ "index.html": pageWith(seam("s")) }, { mode: "dev", layers: [layer] });
  await visit(page, app.url);
  fs.rmSync(layer, { recursive: true });
  await expect.poll(app.output).toContain("does not exist");
  for (const text of ["two", "three"]) {
    writeFiles(layer, layerWith(text));
    await expect(page.locator("#s")).toHaveText(text);
  }
});
