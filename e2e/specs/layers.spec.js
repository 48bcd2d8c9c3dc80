import { createFolder, page as pageWith } from "../support/folders.js";
import { component, expect, seam, test, visit } from "../support/test.js";

const contribution = (name, text = name) => ({ [`mod/acme/${name}/ext/html/s/x.html`]: text });
const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

test("layers are first-party, packages, the app, `layers`, then --layer", async ({ page, start }) => {
  const layer = (name) => ({ ...contribution(name), ...contribution("zz", `[${name} wins]`) });
  const layers = ["a", "0"].map((name) => createFolder(layer(name)));
  const app = await start(
    {
      "index.html": pageWith(seam("s")),
      "seamwork.yaml": "layers: [extra]",
      "package.json": '{ "dependencies": { "kit": "1", "other": "1" } }',
      ...within("node_modules/kit", { "package.json": '{ "seamwork": {} }', ...layer("d") }),
      ...within("node_modules/other", { "package.json": "{}", ...layer("no") }),
      ...layer("c"),
      ...within("extra", layer("b")),
    },
    { layers },
  );
  await visit(page, app.url);
  await expect(page.locator("#s")).toHaveText("dcba0[0 wins]");
});

const kinds = (word) => ({
  "mod/acme/a/part.html": word,
  "mod/acme/a/look.css": `#stage { --word: ${word} }`,
  "mod/acme/a/note.txt": word,
  "mod/acme/a/ext/js/told/x.js": `export default () => { log.push("${word}"); };`,
  "mod/acme/a/ext/skills/s/SKILL.md": word,
});
const APP_WITH_TOP = {
  "seamwork.yaml": "layers: [top]\nuse: [visual]",
  "mod/acme/a/view.html": `<link rel="stylesheet" href="look.css"><script type="module" src="main.js"></script>${component("part.html")}`,
  "mod/acme/a/main.js":
    'import word from "./word.js"; import outside from "../../../outside.js"; log.push(word, outside);',
  "outside.js": 'export { default } from "/mod/acme/a/word.js";',
  "mod/acme/a/word.js": 'export default "low";',
  "top/mod/acme/a/word.ts": 'export default "high" as string;',
  ...kinds("low"),
  ...within("top", kinds("high")),
};

async function expectWord(page, word) {
  await page
    .locator("#stage")
    .evaluate((stage, html) => stage.insertAdjacentHTML("beforeend", html), component("/mod/acme/a/view.html"));
  await expect(page.locator("#stage")).toHaveText(word);
  await expect(page.locator("#stage")).toHaveCSS("--word", word);
  const words = await page.evaluate(async () => {
    await space.extensions.call("told");
    return [...log, (await import("/mod/acme/a/word.js")).default, (await space.skills.load("s")).body];
  });
  expect(words).toEqual(Array(5).fill(word));
}

test("a higher layer replaces every kind of file, for relative imports too", async ({ page, start }) => {
  const app = await start(APP_WITH_TOP);
  await visit(page, app.url);
  await expectWord(page, "high");
  expect(await (await page.request.get(`${app.url}mod/acme/a/note.txt`)).text()).toBe("high");
});

test("space-max-layer makes a page ignore the layers above it", async ({ page, start }) => {
  const limited = (level) => pageWith(seam("s", "none"), `<meta name="space-max-layer" content="${level}">`);
  const app = await start({
    ...APP_WITH_TOP,
    ...contribution("app"),
    ...within("top", contribution("top")),
    "top/mod/acme/a/ext/js/_core/framework/initializer.js/initialize/end/x.js":
      "export default () => document.body.remove();",
    "admin.html": limited(1).replace("</head>", '<link rel="stylesheet" href="/mod/acme/a/outer.css"></head>'),
    "mod/acme/a/ext/html/s/media.html": '<style>@import "/mod/acme/a/media.css" screen;</style>',
    "mod/acme/a/late.html": '<link rel="stylesheet" href="late.css" x-data>',
    "mod/acme/a/media.css": "body { --media: low }",
    "mod/acme/a/late.css": "body { --late: low }",
    "top/mod/acme/a/media.css": "body { --media: high }",
    "top/mod/acme/a/late.css": "body { --late: high }",
    "mod/acme/a/outer.css": '@import "./inner.css";',
    "mod/acme/a/inner.css": "body { order: 1; }",
    "top/mod/acme/a/inner.css": "body { order: 2; }",
    "rescue.html": limited(0),
  });
  await visit(page, `${app.url}admin.html`);
  await expect(page.locator("#s")).toHaveText("app");
  await expectWord(page, "low");
  await expect(page.locator("body")).toHaveCSS("order", "1");
  await expect(page.locator("body")).toHaveCSS("--media", "low");
  await page.locator("#stage").evaluate((stage) => {
    stage.innerHTML = '<x-component path="/mod/acme/a/late.html"></x-component>';
  });
  await expect(page.locator("body")).toHaveCSS("--late", "low");
  await visit(page, `${app.url}rescue.html`);
  await expect(page.locator("#s")).toHaveText("none");
  expect(await page.evaluate(() => customElements.whenDefined("x-icon").then(Boolean))).toBe(true);
});

test("an app gets the framework alone, plus what `use` names and its modules need", async ({ request, start }) => {
  const has = async (app, name) => (await request.get(`${app.url}mod/_core/${name}/module.yaml`)).ok();
  const bare = await start({});
  expect(await has(bare, "visual")).toBe(false);
  const needy = await start({ "mod/acme/a/module.yaml": "needs: [router]" });
  expect(await Promise.all(["router", "visual", "dashboard"].map((name) => has(needy, name)))).toEqual([
    true,
    true,
    false,
  ]);
});

test("`disable` switches off a module or a single file", async ({ page, start }) => {
  const app = await start({
    "index.html": pageWith(seam("s")),
    "seamwork.yaml": "disable: [acme/a, /mod/acme/b/ext/html/s/x.html]",
    ...Object.assign({}, ...["a", "ab", "b"].map((name) => contribution(name))),
    "mod/acme/b/ext/html/s/y.html": "y",
  });
  await visit(page, app.url);
  await expect(page.locator("#s")).toHaveText("aby");
});

test("workers, fetched JSON and a page's own stylesheet keep to the page's layers", async ({ page, start }) => {
  const layer = (word) => ({
    "mod/acme/a/worker.ts": `postMessage("${word}" as string);`,
    "mod/acme/a/data.json": `"${word}"`,
    "mod/acme/a/look.css": `#stage { --word: ${word} }`,
  });
  const app = await start({
    "seamwork.yaml": "layers: [top]",
    "index.html": pageWith("", '<link rel="stylesheet" href="/own.css">'),
    "admin.html": pageWith("", '<meta name="space-max-layer" content="1">'),
    "own.css": '@import "/mod/acme/a/look.css";',
    "mod/acme/a/main.js": `const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      const { data } = await new Promise((resolve) => worker.addEventListener("message", resolve));
      const imported = await import("./data.json", { with: { type: "json" } });
      export default [data, await (await fetch(new URL("data.json", import.meta.url))).json(), imported.default];`,
    ...layer("low"),
    ...within("top", layer("high")),
  });
  for (const [name, word] of [
    ["admin.html", "low"],
    ["index.html", "high"],
  ]) {
    await visit(page, app.url + name);
    expect(await page.evaluate(async () => (await import("/mod/acme/a/main.js")).default)).toEqual([word, word, word]);
  }
  await expect(page.locator("#stage")).toHaveCSS("--word", "high");
});

test("an installed layer may import its own CommonJS dependencies", async ({ page, start }) => {
  const app = await start({
    "index.html": pageWith(seam("s")),
    "package.json": '{ "dependencies": { "kit": "1" } }',
    ...within("node_modules/kit", {
      "package.json": '{ "name": "kit", "seamwork": true }',
      ...contribution(
        "kit",
        '<script type="module">import word from "old"; globalThis.word = word;</script><i x-text="word"></i>',
      ),
      "node_modules/old/package.json": '{ "name": "old", "version": "1.0.0" }',
      "node_modules/old/index.js": 'module.exports = "common";',
    }),
  });
  await visit(page, app.url);
  await expect(page.locator("#s")).toHaveText("common");
});
