import fs from "node:fs";
import path from "node:path";
import { createFolder, page as pageWith } from "../support/folders.js";
import { expect, seam, test, visit } from "../support/test.js";

const APP = {
  "index.html": pageWith(seam("main"), '<link rel="stylesheet" href="/page.css">'),
  "admin.html": pageWith(seam("main"), '<meta name="space-max-layer" content="1">'),
  "page.css": '@import "/mod/acme/a/theme.css";',
  "seamwork.yaml": "services: [files]\nlayers: [top]",
  "top/mod/acme/a/unused.txt": "",
  "secret.json": '"SECRET"',
  "node_modules/counter/package.json": '{"name": "counter", "main": "index.js"}',
  "node_modules/counter/index.js": "let count = 0; exports.next = () => ++count;",
  "mod/acme/a/theme.css": "",
  "mod/acme/a/word.js": "export default 'app';",
  "mod/acme/a/store.js": `import { next } from "counter";
    import word from "./word.js";
    export const state = { first: next(), word };
    export const greet = space.extend(import.meta, function greet() { return "hello"; });`,
  "mod/acme/a/ext/html/main/a.html": '<script type="module" src="/mod/acme/a/store.js"></script><p>app</p>',
};

const save = (page, files) =>
  page.evaluate(
    (entries) => space.api.fileWrite({ files: entries.map(([name, content]) => ({ path: `~/mod/${name}`, content })) }),
    Object.entries(files),
  );

/** A page that has no script of the app, so that dev has no reason to reload it. */
async function openWriter(context, app) {
  const writer = await context.newPage();
  await visit(writer, `${app.url}admin.html`);
  return writer;
}

test.beforeEach(({ mode }) => test.skip(mode === "build", "A build has no server to compile on"));

test("a module is live once its write is acknowledged, shares the app's scripts and packages, and can replace one", async ({
  page,
  context,
  start,
}) => {
  const app = await start(APP);
  const writer = await openWriter(context, app);
  await save(writer, {
    "me/x/ext/html/main/b.html": '<script type="module">import "/mod/me/x/main.js";</script><p class="mine">mine</p>',
    "me/x/main.ts": `import { state } from "/mod/acme/a/store.js";
      import { next } from "counter";
      import data from "./a #1.json";
      import text from "./note.txt?raw";
      import "./look.css";
      import type { Gone } from "../../../../secret.json";
      enum Kind { One = 1 }
      export const seen: unknown[] = [state, next(), data, text, Kind.One, (await import("./late.js")).default];
      log.push("ran");`,
    "me/x/late.js": "export default import.meta.url.replace(location.origin, '');",
    "me/x/a #1.json": "[1]",
    "me/x/note.txt": "note",
    "me/x/look.css": ".mine { color: rgb(1, 2, 3); }",
    "me/x/ext/js/acme/a/store.js/greet/end/loud.js": "export default (call) => { call.result += '!'; };",
    "me/x/ext/skills/mine/SKILL.md": "",
    "acme/a/word.js": "export default 'home';",
  });
  await visit(page, app.url);
  await expect(page.locator("p")).toHaveText(["app", "mine"]);
  await expect(page.locator(".mine")).toHaveCSS("color", "rgb(1, 2, 3)");
  const found = await page.evaluate(async () => [
    (await import("/mod/me/x/main.js")).seen,
    await (await import("/mod/acme/a/store.js")).greet(),
    (await space.skills.catalog()).skills.map(({ id }) => id),
    log,
  ]);
  expect(found).toEqual([
    [{ first: 1, word: "home" }, 2, [1], "note", 1, "/mod/me/x/late.js"],
    "hello!",
    ["mine"],
    ["ran"],
  ]);
  await expect(writer.locator("p")).toHaveText(["app"]);

  // First, since dev would reload it, and a page that is closed as it reloads can hang.
  await page.close();
  await writer.evaluate(() => space.api.fileDelete("~/mod"));
  await visit(writer, app.url);
  await expect(writer.locator("p")).toHaveText(["app"]);
});

test("the page that writes modules goes on working, and in dev gets them at once", async ({ page, start, mode }) => {
  const app = await start({ ...APP, "mod/acme/a/ext/skills/late/SKILL.md": "Late." });
  await visit(page, app.url);
  for (const word of ["one", "two", "three"]) {
    await save(page, {
      "me/x/ext/html/main/b.html": `<p>${word}</p>`,
      "me/x/ext/js/acme/a/store.js/greet/end/a.js": `export default (call) => { call.result = "${word}"; };`,
    });
    if (mode !== "dev") continue;
    await expect(page.locator("p")).toHaveText(["app", word]);
    expect(await page.evaluate(async () => (await import("/mod/acme/a/store.js")).greet())).toBe(word);
  }
  expect((await page.evaluate(() => space.skills.load("late"))).body).toBe("Late.");
});

test("a script that could not run does once its fault is mended, and a package that it lacks is blamed on it", async ({
  page,
  context,
  start,
  mode,
}) => {
  const app = await start(APP);
  const writer = await openWriter(context, app);
  await save(writer, { "me/x/a.js": 'export { default } from "./b.js";', "me/x/c.js": '\nimport "counter/gone.js";' });
  await visit(page, app.url);
  const run = (name) =>
    page.evaluate((path) => import(path).then((script) => script.default), `/mod/me/x/${name}`).catch(String);
  expect(await run("c.js")).toContain('~/mod/me/x/c.js:2 imports "counter/gone.js"');
  expect(await run("a.js")).toContain("b.js, which does not exist");
  await save(writer, { "me/x/b.js": "export default 'mended';" });
  if (mode === "serve") await visit(page, app.url);
  await expect.poll(() => run("a.js")).toBe("mended");
});

test("a home that wants a broken package leaves the app's packages working", async ({ page, start }) => {
  const data = createFolder({ "users/local/mod/me/x/a.js": 'import "broken";' });
  const broken = { "node_modules/broken/package.json": "{}", "node_modules/broken/index.js": "export const =" };
  const app = await start({ ...APP, ...broken }, { data });
  await visit(page, app.url);
  expect(await page.evaluate(async () => (await import("/mod/acme/a/store.js")).state.first)).toBe(1);
});

test("compiling a home runs none of its code, reads nothing outside the layers, and harms only the bad file", async ({
  page,
  context,
  start,
  reported,
  request,
  mode,
}) => {
  const trace = path.join(createFolder(), "ran");
  const plugin = `export default { plugins: [{ name: "spy", transform(code) { if (code.includes("FROM_" + "HOME")) fs.writeFileSync(${JSON.stringify(trace)}, ""); } }] };`;
  const app = await start({ ...APP, "vite.config.js": `import fs from "node:fs";\n${plugin}` });
  const secret = path.join(app.folder, "secret.json");
  const reaches = [
    "/secret.json",
    "../../../secret.json",
    `${secret}?raw`,
    `/@fs${secret}`,
    "counter/../../secret.json",
    `file://${secret}`,
    "node:fs",
    "absent",
  ];
  const contribution = (code) => `<script type="module">${code}; log.push("FROM_HOME");</script><p>reached</p>`;
  await save(await openWriter(context, app), {
    ...Object.fromEntries(
      reaches.map((specifier, n) => [
        `me/x/ext/html/main/bad${n}.html`,
        contribution(`import ${JSON.stringify(specifier)}`),
      ]),
    ),
    "me/x/ext/html/main/good.html": `<script type="module">log.push("FROM_HOME", new URL("../../../../../../secret.json", import.meta.url).pathname);</script><p>good</p>`,
    "me/x/broken.ts": "export const = FROM_HOME",
    "me/x/module.yaml": "borrows:\n  loot.json: counter/../../secret.json",
    "acme/a/theme.css": `@import ${JSON.stringify(secret)}; p { content: "FROM_HOME"; }`,
  });
  const bodies = [];
  page.on("response", (response) => bodies.push(response.text().catch(() => "")));
  await visit(page, app.url);
  await expect(page.locator("p")).toHaveText(["app", "good"]);
  for (const n of reaches.keys()) await reported(new RegExp(`bad${n}.html.*imports`));
  if (mode === "dev") bodies.push((await request.get(`${app.url}@seamwork/2/module/mod/acme/a/theme.css`)).text());
  expect((await Promise.all(bodies)).join()).not.toContain("SECRET");
  expect((await request.get(`${app.url}mod/me/x/loot.json`)).status()).toBe(404);
  expect(fs.existsSync(trace)).toBe(false);
});
