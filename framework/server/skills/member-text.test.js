import fc from "fast-check";
import { expect, test } from "vitest";
import { memberText } from "./member-text.ts";

test("a member's text is what a parser would take for that member", () => {
  const members = fc.dictionary(fc.constantFrom("input", "tags", '"input":', "", "\\"), fc.jsonValue());
  const property = fc.property(members, fc.constantFrom(0, 2), (object, indent) => {
    const json = JSON.stringify(object, null, indent);
    expect(JSON.parse(memberText(json, "input") ?? '"absent"')).toEqual({ input: "absent", ...JSON.parse(json) }.input);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
  expect(memberText('{"input": 1, "\\u0069nput": [1.0, 1e400] }', "input")).toBe("[1.0, 1e400]");
});
