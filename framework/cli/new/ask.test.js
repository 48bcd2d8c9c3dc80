import { expect, test } from "vitest";
import { checked } from "./ask.ts";

test.each([
  ["notes", 2, 'Write it with one "/".'],
  ["a/b", 1, 'Write it with no "/".'],
  ["acme/my notes", 2, "Use letters"],
])("the refusal of %j names its cause", (name, segments, remedy) => {
  expect(() => checked(name, "a name", segments)).toThrow(remedy);
});
