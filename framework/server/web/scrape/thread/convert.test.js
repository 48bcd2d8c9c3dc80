import { expect, test } from "vitest";
import { convert } from "./convert.ts";

const PROSE = "Tea is grown on hills, picked by hand, and dried in the sun for some days. ".repeat(8).trim();

function read(body, contentType = "text/html") {
  return convert({ url: "https://site.test/a/", contentType, bytes: Buffer.from(body), isWhole: false })?.markdown;
}

test("a page that does not mark its content loses its surroundings, and keeps its heading", () => {
  const page = `<title>Tea</title><div class="menu"><a href="/">Home</a></div>
    <div><h1>Tea</h1><p>${PROSE}</div><div class="sidebar"><article>Buy now</article></div><footer>Legal</footer>`;
  expect(read(page)).toBe(`# Tea\n\n${PROSE}`);
});

test("a page of nothing but links keeps them, resolved against its base", () => {
  const page = '<base href="/b/"><nav><a href="c">C</a> <a href="javascript:go()">Go</a></nav>';
  expect(read(page)).toBe("[C](https://site.test/b/c) Go");
});

test("tables and code keep their form, and a table that lays out a page does not", () => {
  const table = "<table><tr><th>Name<th>Price<tr><td>a|b<td><p>1<tr><td><td>2</table>";
  const markdown = "| Name | Price |\n| --- | --- |\n| a\\|b | 1 |\n|  | 2 |";
  expect(read(`<main>${table}</main>`)).toBe(markdown);
  expect(read(`<main><table><tr><td>Intro<td>${table}</table></main>`)).toBe(`Intro\n\n${markdown}`);
  expect(read('<main><pre class="language-js">a &lt; b\n  ```</pre></main>')).toBe("````js\na < b\n  ```\n````");
});

test("a long table keeps every row in order, and a very deep page its text", () => {
  const numbers = Array.from({ length: 1200 }, (_, index) => String(index));
  const table = read(`<main><table>${numbers.map((number) => `<tr><td>${number}`).join("")}</table></main>`);
  expect(table.split("\n").toSpliced(1, 1)).toEqual(numbers.map((number) => `| ${number} |`));
  expect(read(`${"<div>".repeat(100_000)}<p>Bottom<script>hidden()</script>`)).toBe("Bottom");
});

test.each([
  ["the header", Buffer.from("<p>\x80 \xe9", "latin1"), "text/html; charset=ISO-8859-1", "€ é"],
  ["a meta tag", Buffer.from('<meta charset="shift_jis"><p>\x92\x83', "latin1"), "text/html", "茶"],
  ["the header before a meta tag", '<meta charset="shift_jis"><p>茶', "text/html;charset=utf-8", "茶"],
  ["a mark before the header", Buffer.from("\ufeff<p>茶", "utf16le"), "text/html; charset=utf-8", "茶"],
  ["a guess, past an unknown name", "<p>茶", "text/html; charset=none", "茶"],
  ["a guess, for what is not UTF-8", Buffer.from("<p>caf\xe9 noir", "latin1"), "text/html", "café noir"],
])("the charset comes from %s", (_, body, contentType, text) => {
  expect(read(body, contentType)).toBe(text);
});

test("a reply without a type is told by its content", () => {
  const bodies = ["<!DOCTYPE html><h1>Tea</h1>", "a <b> c", "%PDF-1.7", "PK\0\0"];
  expect(bodies.map((body) => read(body, ""))).toEqual(["# Tea", "a <b> c", undefined, undefined]);
});
