import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseDocument, stringify } from "yaml";
import { fuzz, soupOf } from "../fuzz.test.helper.js";
import { withoutComments } from "./checks/vocabulary.ts";
import { rewriteCss } from "./css.ts";
import { Unreadable } from "./errors.ts";
import { splitFrontMatter } from "./front-matter.ts";
import { Markup } from "./markup.ts";
import { lineAt } from "./text.ts";
import { parseToml } from "./toml.ts";
import { parseLeniently, parseYaml } from "./yaml.ts";

const YAML = ["a", "b", "1", ": ", ":", "\n", "\n  ", "- ", "? ", ", ", "&a ", "*a", "<<", "---", ..."[]{}\"'#|!"];
const TOML = ["a", "b", "1", " = ", "\n", "[a]\n", "[[b]]\n", '"""', ..."[]{}.,\"' "];

test("front matter gives back the data and the body that were written", async () => {
  const text = soupOf(["a", "é", " ", "\n", "---", "\n---\n", ": ", "#", "'", '"', "- ", "*", "true", "\u2028"]);
  const fields = fc.dictionary(fc.constantFrom("name", "description"), fc.oneof(text, fc.array(text)), { minKeys: 1 });
  const property = fc.property(soupOf(["\n", " ", "<!-- --- -->"], 3), fields, text, (preamble, data, body) => {
    const parts = splitFrontMatter(`${preamble}---\n${stringify(data)}---\n${body}`);
    expect(parts.body).toBe(body);
    expect(parseLeniently(parts.frontMatter, parts.linesBefore).value).toEqual(parseDocument(stringify(data)).toJS());
  });
  await fuzz(300, property);
});

test.each([
  ["YAML", YAML, (text) => parseLeniently(text, 0)],
  ["TOML", TOML, (text) => parseToml(text, 0)],
])("any text is read as %s, or refused with one of its lines", async (_, pieces, read) => {
  const property = fc.property(soupOf(pieces), (text) => {
    let line;
    try {
      line = read(text).lineOf(["a", "b"]);
    } catch (error) {
      expect(error).toBeInstanceOf(Unreadable);
      ({ line } = error);
    }
    expect(text.split("\n")[line - 1]).toBeDefined();
  });
  await fuzz(500, property);
});

test("YAML means what it means to the library, repeated keys included", async () => {
  const orRefused = (read) => {
    try {
      return JSON.stringify(read());
    } catch {
      return "refused";
    }
  };
  const property = fc.property(soupOf([...YAML, "a: 1\n", "b: 1\n", "{a, a}"], 8), (text) => {
    const document = parseDocument(text, { merge: true, logLevel: "error" });
    const expected = document.errors.length > 0 ? "refused" : orRefused(() => document.toJS());
    expect(orRefused(() => parseYaml(text).value)).toBe(expected);
  });
  await fuzz(1000, property);
});

test("YAML past a limit is refused, and a map of many keys is read", () => {
  const lines = (count, write) => Array.from({ length: count }, (_, index) => write(index)).join("\n");
  expect(parseYaml(`${"[".repeat(200)}1${"]".repeat(200)}`).value).toHaveLength(1);
  for (const opening of ["[", "{a: ", "- ", "? "])
    expect(() => parseLeniently(opening.repeat(200_000), 0)).toThrow("it nests more than 200 deep");
  expect(() => parseYaml(lines(1001, (n) => `- &a${n} x\n- *a${n}`))).toThrow("it has more than 1000 aliases");
  expect(Object.keys(parseYaml(lines(5000, (n) => `k${n}: 1`)).value)).toHaveLength(5000);
});

test("in a stylesheet every address is replaced, and nothing else changes", async () => {
  const kept = [
    "a{",
    "}",
    "b:",
    ";",
    "\n",
    "/* url(x) */",
    '"url(x)"',
    "'\\''",
    "calc(1px / 2)",
    " curl(x)",
    "@media (a:b){",
  ];
  const pairs = [
    ...kept.map((text) => [text, text]),
    [" url(x)", ' url("/x")'],
    [";c:URL( 'x y' )", ';c:URL( "/x y" )'],
    [" url(x\\)y)", ' url("/x)y")'],
    [' image-set("x" 1x,url(y) 2x)', ' image-set("/x" 1x,url("/y") 2x)'],
  ];
  const property = fc.property(fc.array(fc.constantFrom(...pairs)), (chosen) => {
    const [source, expected] = [0, 1].map((side) => chosen.map((pair) => pair[side]).join(""));
    expect(rewriteCss(source, (reference) => `/${reference}`).text).toBe(expected);
  });
  await fuzz(500, property);
});

test("a broken stylesheet is left for the browser to judge", async () => {
  const pieces = ["url(", "@import", "image-set(", "/*", "*/", "x", "\n", ..." ()\"'\\;{},/"];
  const property = fc.property(soupOf(pieces), (source) => {
    expect(rewriteCss(source, () => undefined).text).toBe(source);
    expect(() => rewriteCss(source, () => "/y")).not.toThrow();
  });
  await fuzz(2000, property);
});

test("an address that is rewritten in markup is read back as written, and no other attribute changes", async () => {
  const tags = [
    "<p>",
    "</p>",
    "<b>",
    "</b>",
    "<table>",
    "<svg>",
    "<template>",
    "<!--",
    "-->",
    "<a title='&amp;'>",
    "x",
  ];
  const images = ["<img src=x>", "<IMG SRC='x' alt>", '<img alt="a"src="x"/>', "<video src=x src=y>"];
  const property = fc.property(soupOf([...tags, ...images]), soupOf(["&amp;", ..."a\"'<>& é"]), (html, address) => {
    const attributesIn = ({ tags: all }) => all.map(({ attributes }) => Object.fromEntries(attributes));
    const markup = new Markup(html);
    const expected = attributesIn(markup).map((each) => ("src" in each ? { ...each, src: address } : each));
    for (const tag of markup.tags) tag.rewriteAddresses(() => address);
    expect(attributesIn(new Markup(markup.edited.toString()))).toEqual(expected);
  });
  await fuzz(500, property);
});

test("lines are counted right in whatever order they are asked for", async () => {
  const property = fc.property(soupOf("a\n"), fc.array(fc.nat(14)), (text, offsets) => {
    for (const offset of offsets) expect(lineAt(text, offset)).toBe(text.slice(0, offset).split("\n").length);
  });
  await fuzz(200, property);
});

test("blanking comments keeps every offset and line", async () => {
  const property = fc.property(soupOf(["<!--", "-->", "/*", "*/", "//", "\n", " ", "a"]), (text) => {
    const shapeOf = (whole) => whole.replace(/[^\n]/g, ".");
    expect(shapeOf(withoutComments(text))).toBe(shapeOf(text));
  });
  await fuzz(200, property);
  expect(withoutComments("a // b\n // c\n/* d */e<!--f-->g<!--h")).toBe("a // b\n     \n       e        g<!--h");
});
