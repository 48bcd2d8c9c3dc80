import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fuzz } from "../fuzz.test.helper.js";
import { implies, isMet, parseCondition, shortfallsOf } from "./conditions.ts";

const tags = (minLength) => fc.uniqueArray(fc.constantFrom("a", "b", "space:open", "route:x/y"), { minLength });

test("a map, a list and a string of the same tags are one gate, open when all are present", async () => {
  const property = fc.property(tags(1), tags(0), (needed, present) => {
    for (const form of [{ tags: needed }, needed, needed.join(" "), { tags: needed.join(", ") }]) {
      expect(isMet(parseCondition(form), new Set(present))).toBe(needed.every((tag) => present.includes(tag)));
    }
  });
  await fuzz(300, property);
});

const rule = fc.record({ tags: tags(0), any: tags(1), none: tags(0) }, { requiredKeys: ["none"] });

test("a rule needs all of tags, one of any and not one of none, and says what it lacks", async () => {
  const property = fc.property(rule, tags(0), (written, present) => {
    const count = (list = []) => list.filter((tag) => present.includes(tag)).length;
    const isOpen =
      count(written.tags) === (written.tags ?? []).length &&
      (!written.any || count(written.any) > 0) &&
      count(written.none) === 0;
    expect(isMet(parseCondition(written), new Set(present))).toBe(isOpen);
    expect(shortfallsOf(written, new Set(present)).length === 0).toBe(isOpen);
  });
  await fuzz(300, property);
});

test("where one gate implies another, it is never open alone", async () => {
  const property = fc.property(rule, rule, tags(0), (first, second, present) => {
    if (implies(first, second) && isMet(first, new Set(present))) expect(isMet(second, new Set(present))).toBe(true);
  });
  await fuzz(3000, property);
  expect(implies({ tags: ["a"], none: ["c"] }, { any: ["a", "b"] })).toBe(true);
});

test("nothing opens with no tags present but `true` and an empty list", async () => {
  const property = fc.property(fc.oneof(fc.jsonValue(), fc.record({ tags: fc.jsonValue() })), (value) => {
    const isOpen = isMet(parseCondition(value) ?? false, new Set());
    expect(isOpen).toBe(["true", "[]", '{"tags":[]}'].includes(JSON.stringify(value)));
  });
  await fuzz(300, property);
});

test.each([
  [null],
  [""],
  [1],
  [{}],
  [{ tag: ["a"] }],
  [{ tags: ["a"], all: ["b"] }],
  [{ any: [] }],
  [{ tags: null }],
  [[{ space: "open" }]],
])("%j cannot be understood", (value) => expect(parseCondition(value)).toBeUndefined());
