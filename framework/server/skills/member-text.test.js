import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fuzz } from "../../fuzz.test.helper.js";
import { memberText } from "./member-text.ts";

test("a member's text is what a parser would take for that member", async () => {
  const members = fc.dictionary(fc.constantFrom("input", "tags", '"input":', "", "\\"), fc.jsonValue());
  const property = fc.property(members, fc.constantFrom(0, 2), (object, indent) => {
    const json = JSON.stringify(object, null, indent);
    expect(JSON.parse(memberText(json, "input") ?? '"absent"')).toEqual({ input: "absent", ...JSON.parse(json) }.input);
  });
  await fuzz(500, property);
  expect(memberText('{"input": 1, "\\u0069nput": [1.0, 1e400] }', "input")).toBe("[1.0, 1e400]");
});
