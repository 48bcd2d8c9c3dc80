import { createFolder, page as pageWith } from "../support/folders.js";
import { runCommand } from "../support/product.js";
import { component, expect, seam, test, visit } from "../support/test.js";

const script = (code) => `<p>never</p>\n<script type="module">${code}</script>`;

/** Each is a contribution to the seam `s`, with what is said of it. */
const FAULTS = {
  syntax: [script("\nlet = ;"), /syntax.html:3 does not parse/],
  deep: [script('import { a } from "/mod/acme/a/middle.js"; a();'), /\/mod\/acme\/a\/typed.ts:2 does not parse/],
  absent: [
    script('import "/mod/acme/a/midle.js";'),
    /absent.html:2 imports \S+midle.js, which does not exist. Did you mean "\S+middle.js"/,
  ],
  pattern: [script("globalThis.pattern = /(a/;"), /pattern.html:2 does not parse: Invalid regular expression/],
  data: [script('import data from "/mod/acme/a/bad.json"; log.push(data);'), /bad.json:1 does not parse/],
  part: [component("/mod/acme/a/none.html"), /none.html/],
  style: [
    '<link rel="stylesheet" href="/mod/acme/a/none.css"><p>unstyled</p>',
    /style.html:1 links \S+none.css, which does not exist/,
  ],
};
const BUNDLER_FAULTS = {
  package: [
    script('import { a } from "not-installed"; a();'),
    /package.html:2 imports "not-installed", which is not installed/,
  ],
  secret: [script('import "../../../../../../.hidden.js";'), /secret.html:2 imports \S+ but dotfiles/],
};
const LATE_FAULTS = {
  name: [script('import { nope } from "/mod/acme/a/fine.js"; nope();'), /name.html.*nope/],
  outside: [script('import "../../../../../../lib/broken.js";'), /lib\/broken.js:1 does not (compile|parse)/],
};

function appWith(faults) {
  return {
    "index.html": pageWith(seam("s")),
    ".hidden.js": "",
    "lib/broken.js": "let = ;",
    "mod/acme/a/bad.json": "{ oops",
    "mod/acme/a/fine.js": 'export const word = "fine";',
    "mod/acme/a/ext/html/s/z.html":
      '<script type="module">import { word } from "/mod/acme/a/fine.js"; globalThis.word = word;</script><p x-text="word"></p>',
    ...(faults.deep && {
      "mod/acme/a/middle.js": 'export { a } from "./typed.js";',
      "mod/acme/a/typed.ts": "\nexport const a = ( {{",
    }),
    ...Object.fromEntries(Object.entries(faults).map(([name, [html]]) => [`mod/acme/a/ext/html/s/${name}.html`, html])),
  };
}

test("dev and serve name each broken file, and serve the rest", async ({ page, start, reported, mode }) => {
  test.skip(mode === "build");
  const faults = { ...FAULTS, ...BUNDLER_FAULTS, ...LATE_FAULTS };
  const app = await start({
    ...appWith(faults),
    "mod/acme/a/ext/js/told/a.js": "export default ( {{",
    "mod/acme/a/ext/js/told/b.js": "export default () => log.push(1);",
  });
  await visit(page, app.url);
  await expect(page.locator("#s")).toHaveText("unstyledfine");
  for (const [, message] of Object.values(faults)) await reported(message);
  for (const [, message] of Object.values({ ...FAULTS, ...BUNDLER_FAULTS })) expect(app.output()).toMatch(message);
  expect(app.output()).not.toMatch(/^\s+at /m);

  expect(await page.evaluate(() => space.extensions.call("told").then(() => log))).toEqual([1]);
  await reported(/told\/a.js was skipped.*does not parse/);
});

test("a page with a broken stylesheet of its own still boots", async ({ page, start, mode }) => {
  test.skip(mode === "build");
  const app = await start({
    "index.html": pageWith("<p x-text='1 + 1'></p>", '<style>@import "./none.css"; p {{</style>'),
  });
  await visit(page, app.url);
  await expect(page.locator("p")).toHaveText("2");
  expect(app.output()).toMatch(/index.html/);
});

test("build fails on each of them, with file and line", async ({ mode }) => {
  test.skip(mode !== "build");
  for (const faults of [FAULTS, BUNDLER_FAULTS, { name: LATE_FAULTS.name }, { outside: LATE_FAULTS.outside }]) {
    const { status, output } = await runCommand("build", createFolder(appWith(faults)), "--out", createFolder());
    expect(status).toBe(1);
    for (const [, message] of Object.values(faults)) expect(output).toMatch(message);
    for (const line of output.trim().split("\n")) expect(line).toMatch(/^\[seamwork\] \S+:\d+ /);
  }
});
