import { expect, test } from "vitest";
import { modelOf } from "./fixture.test.helper.js";
import { Plan } from "./plan.ts";

const seam = (id) => `<x-extension id="${id}"></x-extension>`;
const namesIn = (contents) => [...contents.components].map((path) => path.split("/").at(-1));

test("a page carries what it shows, and no pack repeats that", () => {
  const model = modelOf({
    "index.html": seam("shell"),
    "mod/a/b/ext/html/shell/bar.html": '<link rel="stylesheet" href="/mod/a/b/look.css">',
    "mod/a/b/view.html": `<link rel="stylesheet" href="look.css">${seam("shell")}${seam("own")}`,
    "mod/a/b/ext/html/own/part.html": "",
    "mod/a/b/look.css": "a {}",
  });
  const plan = new Plan(model);
  expect(namesIn(plan.pages.get(model.pages[0]))).toEqual(["bar.html"]);
  const view = plan.packs.get("component:/mod/a/b/view.html")();
  expect([namesIn(view), view.styles.size]).toEqual([["view.html", "part.html"], 0]);
});

test("a heavy seam goes with the one view that has it, but is not copied into many", () => {
  const heavy = "x".repeat(200_000);
  const { packs } = new Plan(
    modelOf({
      "mod/a/b/one.html": seam("own") + seam("shared"),
      "mod/a/b/two.html": seam("shared"),
      "mod/a/b/ext/html/own/x.html": heavy,
      "mod/a/b/ext/html/shared/x.html": heavy,
    }),
  );
  expect([...packs.get("component:/mod/a/b/one.html")().seams]).toEqual(["own"]);
  expect([...packs.get("seam:shared")().seams]).toEqual(["shared"]);
});
