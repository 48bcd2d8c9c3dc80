import fc from "fast-check";
import { expect, test } from "vitest";
import { isMet, parseCondition } from "./conditions.ts";

const SEEDED = { seed: 3, numRuns: 300 };
const tags = (minLength) => fc.uniqueArray(fc.constantFrom("a", "b", "space:open", "route:x/y"), { minLength });

test("a map, a list and a string of the same tags are one gate, open when all are present", () => {
  const property = fc.property(tags(1), tags(0), (needed, present) => {
    for (const form of [{ tags: needed }, needed, needed.join(" "), { tags: needed.join(", ") }]) {
      expect(isMet(parseCondition(form), new Set(present))).toBe(needed.every((tag) => present.includes(tag)));
    }
  });
  fc.assert(property, SEEDED);
});

test("nothing opens with no tags present but `true` and an empty list", () => {
  const property = fc.property(fc.oneof(fc.jsonValue(), fc.record({ tags: fc.jsonValue() })), (value) => {
    const isOpen = isMet(parseCondition(value) ?? false, new Set());
    expect(isOpen).toBe(["true", "[]", '{"tags":[]}'].includes(JSON.stringify(value)));
  });
  fc.assert(property, SEEDED);
});

test.each([
  [null],
  [""],
  [1],
  [{}],
  [{ tag: ["a"] }],
  [{ tags: ["a"], any: ["b"] }],
  [{ tags: null }],
  [[{ space: "open" }]],
])("%j cannot be understood", (value) => expect(parseCondition(value)).toBeUndefined());
