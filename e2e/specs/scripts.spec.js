import { page as pageWith } from "../support/folders.js";
import { component, expect, seam, sharedApp, visit } from "../support/test.js";

const { test, given } = sharedApp();

given({
  "mod/acme/one/count.ts": 'log.push("ran"); export let count: number = 0; export function add(): void { count += 1; }',
  "mod/acme/one/view.html": '<script type="module">import { add } from "./count.js"; add();</script>up',
  "mod/acme/one/unneeded.js": 'import "./count"; log.push("unneeded");',
  "mod/acme/one/other.js":
    'import { add } from "/mod/acme/one/count.ts?v=2"; add(); export const load = (name) => import("./" + name);',
});
test("a module is one instance however it is imported, and runs only when needed", async ({
  page,
  mount,
  stage,
  logged,
}) => {
  await logged([]);
  await mount(component("/mod/acme/one/view.html"));
  await expect(stage).toHaveText("up");
  const counts = await page.evaluate(async () => {
    const first = await import("/mod/acme/one/count.js");
    const { load } = await import("/mod/acme/one/other.js");
    const others = [
      await load("count.js"),
      await import("/mod/acme/one/count.js?v=3"),
      await import(`${location.origin}/mod/acme/one/count.js`),
    ];
    for (const other of others) other.add();
    return [first, ...others].map((module) => module.count);
  });
  expect(counts).toEqual([5, 5, 5, 5]);
  await logged(["ran"]);
});

given({ "mod/acme/one/lone.js": 'log.push("lone");' });
test("so is one that nothing else imports, and that has no exports", async ({ page, logged }) => {
  await page.evaluate(() => Promise.all(["", "?v=2"].map((suffix) => import(`/mod/acme/one/lone.js${suffix}`))));
  await logged(["lone"]);
});

given({
  "node_modules/shout/package.json": '{ "name": "shout", "version": "1.0.0", "main": "index.js" }',
  "node_modules/shout/index.js": "module.exports = (text) => text.toUpperCase();",
  "node_modules/shout/look.css": "#stage { margin-top: 4px }",
  "lib/helper.js":
    'export { count } from "../mod/acme/one/count.js"; export const parsed = space.utils.yaml.parse("[1]");',
  "mod/acme/npm/data.json": '{ "n": 1 }',
  "mod/acme/npm/note.txt": "text",
  "mod/acme/npm/look.css": "#stage { padding-top: 6px }",
  "mod/acme/npm/main.js": `import Alpine from "alpinejs"; import shout from "shout"; import "shout/look.css"; import "./look.css";
    import data from "./data.json" with { type: "json" }; import note from "./note.txt?raw"; import address from "./note.txt?url";
    import { count, parsed } from "../../../lib/helper.js";
    export default [shout("a"), data.n, note, address, count, parsed, Alpine === globalThis.Alpine];`,
});
test("a script may import packages, styles, data, and files beside the app", async ({ page, stage }) => {
  const values = await page.evaluate(async () => (await import("/mod/acme/npm/main.js")).default);
  expect(values).toEqual(["A", 1, "text", "/mod/acme/npm/note.txt", 0, [1], true]);
  await expect(stage).toHaveCSS("margin-top", "4px");
  await expect(stage).toHaveCSS("padding-top", "6px");
});

given({
  "mod/acme/meta/main.ts": `export const url = import.meta.url;
    export const read = async (base: URL) => (await fetch(new URL("a.txt", base))).text();
    export const folder = new URL("./data/", import.meta.url);
    export const file = new URL("./data/a.txt", import.meta.url);
    export const resolved = import.meta.resolve("./data/a.txt");
    export const startWorker = () => new Worker(new URL("./worker.js", import.meta.url), { type: "module" });`,
  "mod/acme/meta/data/a.txt": "content",
  "mod/acme/meta/sum.js": "export const sum = (a, b) => a + b;",
  "mod/acme/meta/worker.ts":
    'import { sum } from "./sum.js"; const again = await import("/mod/acme/meta/sum.js"); postMessage(again.sum(sum(1, 2), 3));',
});
test("import.meta.url is the stable address, from which files, folders and workers are reached", async ({
  page,
  site,
}) => {
  const values = await page.evaluate(async () => {
    const { url, read, folder, file, resolved, startWorker } = await import("/mod/acme/meta/main.js");
    const message = await new Promise((resolve) => startWorker().addEventListener("message", resolve));
    return [url, await read(folder), await read(file), resolved === file.href, message.data];
  });
  expect(values).toEqual([`${site.url}mod/acme/meta/main.js`, "content", "content", true, 6]);
});

given({
  "mod/acme/vendor/lib.js":
    '(function (root) { root.lib = typeof require === "function" ? require("fs") : "global"; })(this);',
});
test("a script with no module syntax can be added to the page as a classic one", async ({ page }) => {
  await page.addScriptTag({ url: "/mod/acme/vendor/lib.js" });
  expect(await page.evaluate(() => lib)).toBe("global");
});

for (const name of ["a b", `it's "q"`, "c#", "100%", "a%20b", "why?", "ünï 日本語 😀", "a+b&c$&"]) {
  const folder = `mod/odd/${name}`;
  const address = `/${folder.split("/").map(encodeURIComponent).join("/")}`;
  const file = encodeURIComponent(name).replaceAll("'", "%27");
  given({
    [`${folder}/ext/html/odd/${file}/${name}.html`]: component(`../../../../${file}.html`),
    [`${folder}/${name}.html`]: `<link rel="stylesheet" href="${file}.css"><script type="module" src="${file}.js"></script><p>up</p>`,
    [`${folder}/${name}.css`]: "p { padding-top: 2px }",
    [`${folder}/${name}.js`]:
      "log.push(1); export const run = space.extend(import.meta, function run() { return import.meta.url; });",
    [`mod/odd/hooks/ext/js/odd/${name}/${name}.js/run/end/${name}.js`]:
      "export default (call) => { log.push(call.extensionPoint); };",
  });
  test(`a file may be named ${name}`, async ({ page, mount, stage, logged }) => {
    await mount(seam(`odd/${file}`));
    await expect(stage.locator("p")).toHaveCSS("padding-top", "2px");
    const url = await page.evaluate(async (specifier) => (await import(specifier)).run(), `${address}/${file}.js`);
    expect(decodeURIComponent(new URL(url).pathname)).toBe(`/${folder}/${name}.js`);
    expect((await page.request.get(url.replace(/js$/, "css"))).ok()).toBe(true);
    await logged([1, `odd/${name}/${name}.js/run`]);
  });
}

given({
  "mod/acme/far/ext/html/far/a.html": '<script type="module">import "https://unreachable.invalid/x.js";</script>never',
  "mod/acme/far/ext/html/far/b.html": '<script type="module">log.push("near");</script>near',
});
test("an import from an origin that is down harms only the script that has it", async ({ mount, stage, reported }) => {
  await mount(seam("far"));
  await expect(stage).toHaveText("near");
  await reported(/far\/a.html is not shown/);
});

given({
  "own.html": pageWith(
    `<p class="own" x-data="greeter" x-text="word"></p><img src="logo.svg"><script src="classic.js"></script>
     <script type="module">throw new Error("only this one")</script><script type="module" src="./main.ts"></script>
     <script type="module" src="/mod/acme/one/count.js"></script><i x-text="space.utils.yaml.parse('[1, 2]')"></i>`,
    '<link rel="stylesheet" href="./own.css"><link rel="stylesheet" href="/mod/acme/npm/look.css">',
  ),
  "own.css": ".own { padding-top: 8px }",
  "logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="5" height="5"/>',
  "classic.js": 'var word = "classic"; log.push(word);',
  "main.ts": `import { add } from "/mod/acme/one/count.js"; add();
    document.addEventListener("DOMContentLoaded", (): number => log.push(typeof space));
    document.addEventListener("alpine:init", () => Alpine.data("greeter", () => ({ word: "hello" })));`,
});
test("a page's own scripts, styles and pictures work, each script by itself", async ({
  page,
  site,
  stage,
  logged,
  reported,
}) => {
  await visit(page, `${site.url}own.html`);
  await expect(page.locator(".own")).toHaveText("hello");
  await expect(page.locator(".own")).toHaveCSS("padding-top", "8px");
  await expect(page.locator("i")).toHaveText("1,2");
  await expect(stage).toHaveCSS("padding-top", "6px");
  await expect(page.locator("img")).toHaveJSProperty("naturalWidth", 5);
  await logged(["classic", "ran", "object"]);
  await reported(/Uncaught: only this one/);
});

given({
  "tagged.html": pageWith(
    "<i x-init='log.push(1)'></i>",
    '<script type="module" src="/mod/_core/framework/js/initFw.js"></script>',
  ),
  "bare.html": "<i x-init='log.push(1)'>é</i>",
});
test("a page boots once, with the boot script or without", async ({ page, site, logged }) => {
  for (const name of ["tagged.html", "bare.html"]) {
    await visit(page, site.url + name);
    await page.evaluate(() => import("/mod/_core/framework/js/initFw.js"));
    await logged([1]);
  }
  await expect(page.locator("i")).toHaveText("é");
});
