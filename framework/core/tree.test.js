import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fuzz } from "../fuzz.test.helper.js";
import { resolveTree } from "./tree.ts";

const path = fc
  .tuple(
    fc.constantFrom("a/a", "a/ab", "B/a", "é/a"),
    fc.constantFrom("ext/html/s", "ext/html/s/t", "ext/js/p", "lib"),
    fc.constantFrom("x.html", "Y.html", "x.js", "x.ts"),
  )
  .map((parts) => `/mod/${parts.join("/")}`);
const layers = fc.array(fc.uniqueArray(path, { maxLength: 12 }), { maxLength: 4 });

function toLayers(lists) {
  return lists.map((sources, index) => ({
    level: 1,
    files: sources.map((source) => ({ source, location: `${index}${source}`, isLinked: false })),
  }));
}
const answersTo = (source) => source.replace(/\.ts$/, ".js");

test("every path is won by the highest layer that has it, and no path is lost", async () => {
  const property = fc.property(layers, (lists) => {
    const { files } = resolveTree(toLayers(lists));
    expect(new Set(files.keys())).toEqual(new Set(lists.flat().map(answersTo)));
    for (const [name, file] of files)
      expect(file.layer).toBe(lists.findLastIndex((list) => list.map(answersTo).includes(name)));
  });
  await fuzz(300, property);
});

test("the order in which a disk lists files changes nothing", async () => {
  const property = fc.property(layers, (lists) => {
    const reversed = resolveTree(toLayers(lists.map((list) => list.toReversed())));
    const tree = resolveTree(toLayers(lists));
    expect([...reversed.files]).toEqual([...tree.files]);
    expect(reversed.seams).toEqual(tree.seams);
  });
  await fuzz(300, property);
});

test("a seam holds exactly the HTML files in its folder, by layer and then by code unit", async () => {
  const property = fc.property(layers, (lists) => {
    const { files, seams } = resolveTree(toLayers(lists));
    const wanted = [...files.values()].filter((file) => /\/ext\/html\/s\/\w\.html$/.test(file.path));
    const keyOf = (file) => file.layer + file.path;
    expect((seams.get("s") ?? []).map(keyOf)).toEqual(wanted.map(keyOf).sort());
  });
  await fuzz(300, property);
});

test("disabling a module removes its files from every layer, and no others", async () => {
  const property = fc.property(layers, (lists) => {
    const others = [...resolveTree(toLayers(lists)).files].filter(([name]) => !name.startsWith("/mod/a/a/"));
    expect([...resolveTree(toLayers(lists), ["/mod/a/a"]).files]).toEqual(others);
  });
  await fuzz(300, property);
});

test("hooks are scripts, skills may be nested or spelt in any case, and a skill's scripts keep their names", () => {
  const sources = [
    "js/p/x.mjs",
    "js/p/x.d.ts",
    "js/p/x.md",
    "skills/a/skill.MD",
    "skills/a/b/SKILL.md",
    "skills/a/scripts/x.ts",
  ];
  const { hooks, skills, files } = resolveTree(toLayers([sources.map((name) => `/mod/a/b/ext/${name}`)]));
  expect(hooks.get("p").map((file) => file.path)).toEqual(["/mod/a/b/ext/js/p/x.mjs"]);
  expect([...skills.keys()]).toEqual(["a", "a/b"]);
  expect(files.has("/mod/a/b/ext/skills/a/scripts/x.ts")).toBe(true);
});
