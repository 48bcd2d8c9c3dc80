import * as fc from "fast-check";
import { expect, test } from "vitest";
import { packFile } from "../../core/wire.ts";
import { fuzz } from "../../fuzz.test.helper.js";
import { createFolder } from "../../testing/folders.ts";
import { loadApp } from "../app.ts";
import { LOCAL_HOME } from "../data-folder.ts";
import { createModels } from "../model.ts";
import { locateUnbundled } from "../pack.ts";
import { Plan } from "../plan.ts";
import { inVersion } from "../publish.ts";
import { filesOf } from "./changes.ts";
import { Overlays } from "./overlay.ts";

const seam = (id) => `<x-extension id="${id}"></x-extension>`;
const component = (path) => `<x-component path="${path}"></x-component>`;
const script = (src) => `<script type="module" src="${src}"></script>`;
const MARKUP = [
  "<p>plain</p>",
  seam("inner"),
  `<p data-order="1">first</p>${component("/mod/a/b/part.html")}`,
  `<p data-when="tag">gated</p>`,
  `<link rel="stylesheet" href="/mod/a/b/look.css">${script("/mod/a/b/store.js")}`,
  '<script src="/mod/a/b/classic.js"></script>',
];
const CODE = ["export default 1;", 'import "/mod/a/b/util.js"; export default 2;', "export const ="];
/** What each file may hold. */
const FILES = {
  "mod/a/b/view.html": MARKUP,
  "mod/a/b/part.html": ["<p>part</p>", '<p data-order="0">part</p>', '<p data-when="other">part</p>'],
  "mod/a/b/ext/html/main/one.html": MARKUP,
  "mod/a/c/ext/html/main/two.html": MARKUP,
  "mod/a/c/ext/html/inner/three.html": MARKUP,
  "mod/a/b/look.css": ["a {}", '@import "./more.css"; b {}', '@import "./more.css" print;'],
  "mod/a/b/more.css": ["i {}", "u {}"],
  "mod/a/b/store.js": CODE,
  "mod/a/b/util.js": ["export {};", "export const ="],
  "mod/a/b/classic.js": ["var one;", "var two;"],
  "mod/a/b/ext/js/a/b/store.js/run/end/hook.js": CODE,
  "mod/a/b/ext/skills/notes/SKILL.md": ["One.", "---\ndescription: Two\n---\nTwo."],
  "mod/a/b/ext/skills/notes/more.txt": ["More."],
  "mod/a/b/ext/panels/panel.yaml": ["a: 1", "a: ["],
};
const layer = fc.record(
  Object.fromEntries(Object.entries(FILES).map(([name, texts]) => [name, fc.constantFrom(...texts)])),
  { requiredKeys: [] },
);

const linkerFor = (model) => ({
  locate: (path) => locateUnbundled(model, path) ?? { file: path },
  importsOf: () => [],
  common: [],
});
const textsOf = (model, version) => {
  const files = filesOf({ model, plan: new Plan(model), linker: linkerFor(model) });
  return Object.fromEntries([...files].map(([name, read]) => [name, inVersion(name, read(), "/", version)]));
};

function prepare(files, homeFiles) {
  const root = createFolder({ "index.html": seam("main"), "seamwork.yaml": "services: [files]", ...files });
  const data = createFolder(
    Object.fromEntries(Object.entries(homeFiles).map(([name, text]) => [`users/local/${name}`, text])),
  );
  const [model] = createModels(loadApp({ root, data, personal: [] }));
  const imported = new Set(model.scripts.shared.flatMap(({ imports }) => imports));
  const overlays = new Overlays({ model, data, version: "shared", pages: new Map(), imported, linkerFor });
  return { root, data, model, overlay: overlays.create({ layers: [LOCAL_HOME], notices: [] }).overlay };
}

test("an overlay on the shared app gives every file that a compile of all the layers would", async () => {
  const holds = (files, homeFiles) => {
    const { root, data, model, overlay } = prepare(files, homeFiles);
    const folder = `assets/${overlay.version}/`;
    const changed = [...overlay.files].map(([name, text]) => [name.replace(folder, ""), text]);
    const [whole] = createModels(loadApp({ root, data }));
    const sent = { ...textsOf(model, "shared"), ...Object.fromEntries(changed) };
    expect(sent).toMatchObject(textsOf(whole, overlay.version));
  };
  await fuzz(40, fc.property(layer, layer, holds));
});

test("a seam that only a home fills travels in the pack of the view that has it", () => {
  const { root, data, model, overlay } = prepare(
    { "mod/a/b/view.html": seam("inner") },
    { "mod/a/c/ext/html/inner/three.html": "Three" },
  );
  const [whole] = createModels(loadApp({ root, data }));
  const pack = `2/${packFile("component:/mod/a/b/view.html")}`;
  expect(textsOf(model, "shared")[pack]).not.toContain("Three");
  expect(overlay.files.get(`assets/${overlay.version}/${pack}`)).toBe(textsOf(whole, overlay.version)[pack]);
});

test("a pack whose style the browser imports leads to the person's own version", () => {
  const { overlay } = prepare(
    { "mod/a/b/view.html": '<style>@import "a.css" print;</style>', "mod/a/b/a.css": "" },
    { "mod/a/b/a.css": "a {}" },
  );
  expect([...overlay.files.values()].join()).toContain(`/assets/${overlay.version}/2/mod/a/b/a.css`);
});

test.each([
  ["a module of its own", { "mod/me/x/a.js": 'import "/mod/a/b/store.js";' }, undefined],
  ["a script that only a tag names", { "mod/a/b/store.js": "" }, undefined],
  ["a script that another imports", { "mod/a/b/util.js": "" }, /util.js replaces a file/],
  ["a package", { "mod/me/x/a.js": 'import "alpinejs";' }, /a.js imports a package/],
  ["a first-party module", { "mod/me/x/module.yaml": "needs: [visual]" }, /needs .mod._core.visual/],
])("a home with %s needs a bundle of its own only where the shared one would be wrong", (_, home, reason) => {
  const app = {
    "mod/a/b/view.html": script("store.js"),
    "mod/a/b/store.js": 'import "./util.js";',
    "mod/a/b/util.js": "",
  };
  const { needToBundle } = prepare(app, home).overlay;
  expect(needToBundle).toEqual(reason && expect.stringMatching(reason));
});
