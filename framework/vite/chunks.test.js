import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fuzz, soupOf } from "../fuzz.test.helper.js";
import { assignChunks } from "./chunks.ts";
import { readFacade } from "./facade.ts";
import { parseId, toId } from "./ids.ts";
import { splitHeavyViews } from "./split-views.ts";

const root = (chunk, ...ids) => ({ chunk, ids });

function assign(tiers, imports, external = []) {
  return Object.fromEntries(assignChunks(tiers, { importsOf: (id) => imports[id] ?? [], external: new Set(external) }));
}

test("a module lives with the earliest tier that needs it, and is shared only within that tier", () => {
  const imports = { shell: ["store"], one: ["store", "chart"], two: ["chart"], hook: ["one"] };
  const chunks = assign(
    [[root("page", "shell")], [root("v1", "one"), root("v2", "two")], [root("point", "hook")]],
    imports,
  );
  expect(chunks).toEqual({
    shell: "page",
    store: "page",
    one: "v1",
    two: "v2",
    hook: "point",
    chart: expect.stringMatching(/^shared/),
  });
});

test("a module that imports from another origin shares a chunk with nothing", () => {
  const chunks = assign([[root("page", "near", "far")]], { far: ["helper"] }, ["far"]);
  expect(chunks).toEqual({ near: "page", helper: "page", far: "alone/0" });
});

test("a facade of the usual shape is read, and any other is left to the browser", () => {
  const usual = 'import"./r.js";import{a as e,b as t,c as n}from"./c.js";await e();export{t as default,n as other};';
  expect(readFacade(usual)).toEqual({ file: "./c.js", run: "a", default: "b" });
  expect(readFacade('import{a}from"./c.js";import{b}from"./d.js";a();export{b as default};')).toBeUndefined();
  expect(readFacade('import{a}from"./c.js";export default a();')).toBeUndefined();
});

test("an id holds any path, and no character that Vite gives a meaning", () => {
  const id = { level: 1, form: "text", source: "/mod/a/b/50% #1?+2b+ 😀.txt" };
  expect(toId("/app", id)).toMatch(/^[\w@/.+-]+$/);
  expect(parseId(toId("/app", id))).toEqual(id);
});

test("an id holds any text", async () => {
  const property = fc.property(soupOf(["+2b+", "/@seamwork/2/text/", "😀", ..."a+?#% \\\0\n"]), (name) => {
    const id = { level: 2, form: "module", source: `/mod/a/b/${name}.js` };
    expect(parseId(toId("/app", id))).toEqual(id);
  });
  await fuzz(300, property);
});

test("a heavy view gives up what is imported on demand from elsewhere, and any other stays one file", () => {
  function split(importer, gridSize) {
    const imports = { view: ["grid", "store"], api: ["store"], store: ["parser"] };
    const [pages, views] = [[root("page", "shell")], [root("view", "view")]];
    const graph = {
      importsOf: (id) => imports[id] ?? [],
      lazyImportersOf: (id) => (id === "api" ? [importer] : []),
      sizeOf: (id) => (id === "grid" ? gridSize : 1),
      external: new Set(),
    };
    const chunks = assignChunks([pages, views, [root("lazy", "api")]], graph);
    splitHeavyViews(chunks, pages, views, graph);
    return [...chunks.keys()].filter((id) => chunks.get(id).startsWith("shared/"));
  }
  expect(split("shell", 200_000)).toEqual(["store", "parser"]);
  expect(split("shell", 20_000)).toEqual([]);
  expect(split("view", 200_000)).toEqual([]);
});
