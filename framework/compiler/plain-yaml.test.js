import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fuzz } from "../fuzz.test.helper.js";
import { parsePlain } from "./plain-yaml.ts";
import { parseYaml } from "./yaml.ts";

const MARKS = [...":,[]{}#&*!|>'\"%@`-?\\~=<é😀\u00A0", ": ", " #", "- ", " ", " ", "\n", "\n ", "\n  ", "\n\n", "\t"];
const WORDS = ["a", "b", "word", "space:open", "true", "No", "null", "1.0", "0o7", "1e3", ".inf", "1_0", "2020-01-01"];
const FORMS = [
  '"a"',
  "'b'",
  "[a, b]",
  "{a: b}",
  ">-\n  ",
  "|\n  ",
  "|+\n ",
  ">2\n   ",
  "\n  - ",
  "\n- ",
  "\n  k: ",
  "\n    j: ",
  "\n    - ",
  "\\n",
];

const piece = fc.oneof(...[MARKS, WORDS, WORDS, FORMS].map((list) => fc.constantFrom(...list)));
const line = fc.tuple(fc.constantFrom("name", "description", "metadata", "x"), fc.array(piece, { maxLength: 6 }));
const frontMatter = fc
  .array(line, { minLength: 1, maxLength: 3 })
  .map((lines) => lines.map(([key, pieces]) => `${key}: ${pieces.join("")}\n`).join(""));

test("whatever the quick parser accepts, the full one reads the same, with no warning", async () => {
  let accepted = 0;
  const property = fc.property(frontMatter, (text) => {
    const value = parsePlain(text);
    if (!value) return;
    accepted++;
    const whole = parseYaml(text);
    expect(value).toEqual(whole.value);
    expect(whole.document().warnings).toEqual([]);
  });
  await fuzz(10_000, property);
  expect(accepted).toBeGreaterThan(1000);
});
