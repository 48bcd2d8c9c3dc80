import { expect, test } from "vitest";
import { rewriteCss } from "./css.ts";

const rewrite = (css) => rewriteCss(css, (reference) => (reference.endsWith(".png") ? `/${reference}` : undefined));

test.each([
  ["a{background:url(x.png)}", 'a{background:url("/x.png")}'],
  ["a { b: URL( 'x.png' ), url(\"y z.png\") }", 'a { b: URL( "/x.png" ), url("/y z.png") }'],
  ["a{--b:url(x\\ y.png)}", 'a{--b:url("/x y.png")}'],
  ["a{b:image-set('x.png' 1x, url(y.png) 2x)}", 'a{b:image-set("/x.png" 1x, url("/y.png") 2x)}'],
  ["@media (width > 1px) { a { b: url(x.png)", '@media (width > 1px) { a { b: url("/x.png")'],
])("the addresses in %s are replaced", (css, expected) => {
  expect(rewrite(css).text).toBe(expected);
});

test.each([
  '/* url(x.png) */ a { content: "url(x.png)" }',
  "a { b: url() url(#id) url(data:a;b,c) }",
  "a { b: curl(x.png) }",
])("%s is left alone", (css) => expect(rewrite(css).text).toBe(css));

test("imports are found, with or without conditions", () => {
  const { imports, withoutImports } = rewrite('@charset "utf-8";@import"a.css";\n@import url(b.css) print;a{}');
  expect(imports).toEqual([
    { reference: "a.css", line: 1, isPlain: true },
    { reference: "b.css", line: 2, isPlain: false },
  ]);
  expect(withoutImports).toBe('@charset "utf-8";\na{}');
});
