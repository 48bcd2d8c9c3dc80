import * as fc from "fast-check";
import { expect, test } from "vitest";
import { modelOf } from "./fixture.test.helper.js";

const PATH = "/mod/a/b/view.html";
const componentOf = (html, files) => modelOf({ [PATH.slice(1)]: html, ...files }).components.get(PATH);

test("markup that needs no change is sent as it was written", () => {
  const html = `<P @click="a<b && c" :X='"y"'>&nbsp;<pre>\n\n x</pre><svg viewBox="0 0 1 1"><use href="#a"/></svg>`;
  expect(componentOf(html).html).toBe(html);
});

test("what lies behind x-if does not travel along, and what x-for and x-inject render does", () => {
  const seams = ["plain", "if", "for", "inject", "unused", "bound"];
  const files = Object.fromEntries(seams.map((id) => [`mod/a/b/ext/html/${id}/x.html`, ""]));
  const within = (directive, id) => `<template ${directive}><x-extension id="${id}"></x-extension></template>`;
  const html = `<x-extension id="plain"></x-extension><x-extension id="bound" :id="a"></x-extension>
    ${within("x-if=a", "if")}${within("x-for=a", "for")}${within("x-inject.append=a", "inject")}${within("", "unused")}`;
  expect(componentOf(html, files).seams).toEqual(["plain", "for", "inject"]);
});

test("stylesheets that import each other are each applied once", () => {
  const files = { "mod/a/b/a.css": '@import "b.css"; a {}', "mod/a/b/b.css": '@import "a.css"; b {}' };
  expect(componentOf('<link rel="stylesheet" href="a.css">', files).styles.size).toBe(2);
});

test("a file that is not UTF-8 is shown, with a warning", () => {
  const { problems } = componentOf(Buffer.from("\n<p>café</p>", "latin1"));
  expect(problems).toMatchObject([{ severity: "warning", line: 2, message: expect.stringContaining("UTF-8") }]);
});

test("markup that the parser gives up on harms only its own file", () => {
  expect(componentOf("<i>".repeat(20_000))).toMatchObject({
    html: "",
    problems: [{ file: PATH, message: "is not shown: it nests elements more than 2000 deep." }],
  });
  expect(componentOf("<i>".repeat(1990) + "<b><p></b></p><a><a></a>".repeat(3000)).problems).toEqual([]);
});

test("a component or page with too many inline scripts is refused, at the first one too many", () => {
  const scripts = (count) => '<script type="module">f()</script>\n'.repeat(count);
  const { components, pages } = modelOf({ [PATH.slice(1)]: scripts(501), "index.html": scripts(501) });
  const refusal = [{ line: 501, message: expect.stringContaining("more than 500 inline scripts") }];
  expect(components.get(PATH).problems).toMatchObject(refusal);
  expect(pages[0].problems).toMatchObject(refusal);
  expect(componentOf(scripts(500)).problems).toEqual([]);
});

test("no soup of tags makes a component or a page unusable", async () => {
  const piece = fc.constantFrom(
    ...[
      "<html>",
      "<head>",
      "</head>",
      "<body x-data>",
      "</body>",
      "<title>t",
      "</title>",
      "<meta charset=a>",
      "<b>",
      "</b>",
      "<p>",
    ],
    ...[
      "<table>",
      "<template>",
      "</template>",
      "<svg>",
      "<style>",
      "a{b:url(x.png)}",
      "</style>",
      "<img src=x.png>",
      "<!doctype html>",
    ],
    ...[
      "<script>",
      "<script type=module>",
      "</script>",
      "<link rel=stylesheet href=a.css>",
      "<x-component path=./v.html>",
      "<!--",
    ],
  );
  const samples = await fc.sample(fc.array(piece, { maxLength: 10 }), { seed: 4, numRuns: 500 });
  const soups = samples.map((pieces) => pieces.join(""));
  const files = soups.flatMap((html, index) => [
    [`mod/a/b/${index}.html`, html],
    [`${index}.html`, html],
  ]);
  const { components, pages } = modelOf(Object.fromEntries(files));
  const givenUp = [...components.values()].filter(({ problems }) =>
    problems.some(({ message }) => message.startsWith("is not shown")),
  );
  expect(givenUp.map(({ path, problems }) => [soups[Number(/\d+/.exec(path))], problems])).toEqual([]);
  for (const page of pages) expect(page.html).toMatch(/seamwork:head.*seamwork:end/s);
});
