import fs from "node:fs";
import path from "node:path";
import * as fc from "fast-check";
import { writeFiles } from "seamwork/testing";
import { expect, test, vi } from "vitest";
import { loadApp } from "./app.ts";
import { check } from "./checks/index.ts";
import { modelOf } from "./fixture.test.helper.js";
import { createModels } from "./model.ts";
import { rescanModels, updateModels } from "./model-updates.ts";

const link = (name) => `<link rel="stylesheet" href="/mod/a/b/${name}">`;

/** What each file may be edited to. */
const VERSIONS = {
  "ext/html/s/one.html": [
    '<x-component path="/mod/a/b/part.html"></x-component>',
    '<i data-order="2"></i>',
    link("a.css"),
    `${link("a.css")}<img src="icon#1.svg">`,
  ],
  "ext/html/s/two.html": ['<i data-order="5"></i>', '<script src="/mod/a/b/lib.js"></script>'],
  "part.html": [
    '<i data-order="1"></i>',
    '<i data-order="9"></i>',
    '<b data-order="9"></b>',
    '<b data-order="9" data-when="tag"></b>',
    '<script type="module">import "./main.js";</script>',
  ],
  "a.css": ['@import "b.css";', "a {}", '@import "none.css";'],
  "b.css": ["b {}", "i {}"],
  "main.js": ['import "./lib.js";', 'import "./lib";', "export {};", "("],
  "lib.js": ["var a;", "space.utils.yaml;", "("],
  "lib.ts": ["let a: 1;"],
  lib: ["no script"],
  "icon#1.svg": ["<svg/>"],
  "ext/skills/k/more.txt": ["More"],
  "ext/skills/k/SKILL.md": ["Body", "---\nname: [\n", "---\nname: k2\n---\n"],
  "ext/panels/p.yaml": ["a: 1", "a: [", "a: 2"],
};

function essence(models) {
  const [{ pages, components, seams, gates, styles, scripts, skills, listings }] = models;
  const own = [...scripts.modules].filter(([name]) => name.startsWith("/mod/a/"));
  return {
    pages,
    components,
    seams,
    gates,
    styles,
    scripts: { ...scripts, modules: own },
    skills,
    listings,
    findings: check(models),
  };
}

const EDITS = Object.entries(VERSIONS).flatMap(([name, texts]) => texts.map((text) => [`mod/a/b/${name}`, text]));
const firstVersions = () => Object.fromEntries(EDITS.toReversed());

test("after any edits, the updated model equals one that is read afresh", async () => {
  let models = [modelOf(firstVersions())];
  const { root } = models[0].app;

  for (const [name, text] of await fc.sample(fc.constantFrom(...EDITS), { seed: 8, numRuns: 100 })) {
    writeFiles(root, { [name]: text });
    models = updateModels(models, new Set([path.join(root, name)]));
    expect(essence(models)).toEqual(essence(createModels(loadApp({ root }))));
  }
});

test("so does it after files have come and gone, in either of two layers", async () => {
  let models = [modelOf({ ...firstVersions(), "seamwork.yaml": "layers: [top]", "top/mod/a/b/kept.txt": "" })];
  const { root } = models[0].app;
  const change = fc.tuple(fc.constantFrom("", "", "top"), fc.constantFrom(...EDITS));

  for (const [layer, [name, text]] of await fc.sample(change, { seed: 8, numRuns: 80 })) {
    const location = path.join(root, layer, name);
    if (fs.existsSync(location)) fs.rmSync(location);
    else writeFiles(path.join(root, layer), { [name]: text });
    models = rescanModels(models, loadApp({ root }), new Set([location]));
    expect(essence(models)).toEqual(essence(createModels(loadApp({ root }))));
  }
});

test("a component takes its seam along from the first contribution on, and until the last one goes", () => {
  const model = modelOf({ "mod/a/b/view.html": '<x-extension id="s"></x-extension>' });
  const { root } = model.app;
  const name = "mod/a/b/ext/html/s/one.html";
  const rescan = (models) => rescanModels(models, loadApp({ root }), new Set([path.join(root, name)]));
  const seamsIn = ([{ components }]) => components.get("/mod/a/b/view.html").seams;

  writeFiles(root, { [name]: "One" });
  const filled = rescan([model]);
  expect(seamsIn(filled)).toEqual(["s"]);
  fs.rmSync(path.join(root, name));
  expect(seamsIn(rescan(filled))).toEqual([]);
});

test("a skill is read once, an edit to markup leaves the rest of the model as it is, and a new file is read alone", () => {
  const spies = [vi.spyOn(fs, "readFileSync"), vi.spyOn(fs, "openSync")];
  function takeReads() {
    const locations = spies.flatMap(({ mock }) => mock.calls.splice(0).map(([location]) => String(location)));
    return locations.flatMap((location) => /mod.a.b.(.*)/.exec(location)?.[1] ?? []);
  }
  const model = modelOf(firstVersions());
  const { root } = model.app;
  takeReads();
  createModels(model.app);
  expect(takeReads().filter((name) => name.endsWith("SKILL.md"))).toHaveLength(1);

  function write(name, text) {
    writeFiles(root, { [`mod/a/b/${name}`]: text });
    takeReads();
    return new Set([path.join(root, "mod/a/b", name)]);
  }
  const edited = updateModels([model], write("part.html", '<b data-order="1"></b>'));
  expect(edited[0].scripts).toBe(model.scripts);
  expect(edited[0].seams).toBe(model.seams);

  const added = write("new.html", "New");
  rescanModels(edited, loadApp({ root }), added);
  expect(new Set(takeReads())).toEqual(new Set(["new.html"]));
  vi.restoreAllMocks();
});
