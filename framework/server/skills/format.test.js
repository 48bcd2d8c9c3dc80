import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import * as fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { readSkillHead } from "../../compiler/skills/skill-file.ts";
import { fuzz } from "../../fuzz.test.helper.js";
import { formatSkillText, parseSkillText } from "./format.ts";
import { plainId, publicId, rivalId, slugOf } from "./ids.ts";

const AWKWARD = [
  "---",
  "---\n",
  "\n",
  "\r",
  "\r\n",
  "\uFEFF",
  "\u2028",
  "\u0085",
  "\0",
  "\x1B[1m",
  " ",
  "#",
  ": ",
  "- ",
];
const WORDS = ["true", "null", "1e3", "metadata:\n  when: false", "<!--", "-->", '"', "'", "\\", "*a", "Word", "é😀"];
const piece = fc.oneof(fc.constantFrom(...AWKWARD, ...WORDS), fc.string({ unit: "binary", maxLength: 3 }));
const text = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(""));
const record = (fields) => fc.record(fields, { noNullPrototype: true });
const skill = record({
  name: text.filter((name) => name.trim()),
  description: text,
  tags: fc.array(text, { maxLength: 3 }),
  isPublic: fc.boolean(),
  scripts: fc.array(record({ file: text, name: text, description: text }), { maxLength: 2 }),
  content: text,
});

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "skill-format-"));
afterAll(() => fs.rmSync(folder, { recursive: true }));

function asCatalogReads(written) {
  fs.writeFileSync(path.join(folder, "SKILL.md"), written);
  return readSkillHead(path.join(folder, "SKILL.md"));
}

function read(written) {
  return { text: written, skill: parseSkillText(written, asCatalogReads(written).fields) };
}

test("any skill comes back as it was written, and as it was rewritten, and the catalog finds no gate in it", async () => {
  const property = fc.property(skill, skill, (first, second) => {
    const earlier = read(formatSkillText(first));
    expect(earlier.skill).toEqual(first);
    for (const next of [second, { ...first, content: second.content }]) {
      const written = formatSkillText(next, earlier);
      expect(read(written).skill).toEqual(next);
      const fields = { name: next.name.trim(), description: next.description.trim(), when: true, loaded: false };
      expect(asCatalogReads(written)).toMatchObject({ fields, warnings: [] });
    }
  });
  await fuzz(100, property);
});

test.each([
  ["no front matter", "Body\r\n"],
  ["empty front matter", "---\n# Mine\n---\nBody"],
  ["a fence as its last line", "---\nname: a\n---"],
  [
    "a mark, a comment and CRLF",
    "\uFEFF<!-- Mine -->\r\n---\r\nname: a # Mine\r\ndescription: Use when: asked\r\n---\r\nBody",
  ],
  ["a flow map", "---\n{name: 2048, metadata: {when: [x]}}\n---\nBody"],
])("a file that was written by hand with %s can be changed, and keeps the rest", (_, written) => {
  const earlier = read(written);
  earlier.skill.name ||= "id";
  expect(formatSkillText(earlier.skill, earlier)).toBe(written);
  for (const change of [{ content: "---\nname: other\n---\n" }, { tags: ["new"] }]) {
    const changed = formatSkillText({ ...earlier.skill, ...change }, earlier);
    expect(parseSkillText(changed, earlier.skill)).toEqual({ ...earlier.skill, ...change });
    expect(changed.match(/Mine/g)).toEqual(written.match(/Mine/g));
    expect(asCatalogReads(changed).fields.when).toEqual(asCatalogReads(written).fields.when);
  }
});

test("a slug is safe as a folder's name on every system", async () => {
  const names = fc.oneof(text, fc.constantFrom("CON", "nul.txt", "..", ".git", "a.test.b", "node_modules"));
  const property = fc.property(names, (name) => {
    expect(slugOf(name, "skill")).toMatch(/^(?!(con|nul|node_modules)$)\w[\w-]{0,70}$/i);
  });
  await fuzz(500, property);
});

test("no folder can have the id of a public skill or of a rival", () => {
  const folders = ["a", "~a", "other~a", "other~~a", "other~-~~a", rivalId("a", "path")];
  const ids = folders.flatMap((id) => [plainId(id), rivalId(id, "path")]);
  const all = [...ids, ...ids.map((id) => publicId("other", id))];
  expect(new Set(all).size).toBe(all.length);
});
