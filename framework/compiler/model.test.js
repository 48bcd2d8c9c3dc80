import path from "node:path";
import fc from "fast-check";
import { writeFiles } from "seamwork/testing";
import { expect, test } from "vitest";
import { loadApp } from "./app.ts";
import { check } from "./checks/index.ts";
import { modelOf } from "./fixture.test.helper.js";
import { createModels, updateModels } from "./model.ts";

const link = (name) => `<link rel="stylesheet" href="/mod/a/b/${name}">`;

/** What each file may be edited to. */
const VERSIONS = {
  "ext/html/s/one.html": [
    '<x-component path="/mod/a/b/part.html"></x-component>',
    '<i data-order="2"></i>',
    link("a.css"),
  ],
  "ext/html/s/two.html": ['<i data-order="5"></i>', '<script src="/mod/a/b/lib.js"></script>'],
  "part.html": [
    '<i data-order="1"></i>',
    '<i data-order="9"></i>',
    '<script type="module">import "./main.js";</script>',
  ],
  "a.css": ['@import "b.css";', "a {}", '@import "none.css";'],
  "b.css": ["b {}", "i {}"],
  "main.js": ['import "./lib.js";', "export {};", "("],
  "lib.js": ["var a;", "space.utils.yaml;", "("],
  "ext/skills/k/SKILL.md": ["Body", "---\nname: [\n", "---\nname: k2\n---\n"],
  "ext/panels/p.yaml": ["a: 1", "a: [", "a: 2"],
};

function essence(models) {
  const [{ components, seams, styles, scripts, skills, listings }] = models;
  const own = [...scripts.modules].filter(([name]) => name.startsWith("/mod/a/"));
  return {
    components,
    seams,
    styles,
    scripts: { ...scripts, modules: own },
    skills,
    listings,
    findings: check(models),
  };
}

test("after any edits, the updated model equals one that is read afresh", () => {
  const edit = fc.constantFrom(
    ...Object.entries(VERSIONS).flatMap(([name, texts]) => texts.map((text) => [`mod/a/b/${name}`, text])),
  );
  let models = [
    modelOf(Object.fromEntries(Object.entries(VERSIONS).map(([name, [text]]) => [`mod/a/b/${name}`, text]))),
  ];
  const { root } = models[0].app;

  for (const [name, text] of fc.sample(edit, { seed: 8, numRuns: 120 })) {
    writeFiles(root, { [name]: text });
    models = updateModels(models, [path.join(root, name)]);
    expect(essence(models)).toEqual(essence(createModels(loadApp({ root }))));
  }
});
