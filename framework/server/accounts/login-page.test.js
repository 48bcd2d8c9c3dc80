import { expect, test } from "vitest";
import { destinationOf } from "./login-page.ts";

test("a login leads back to a place in the app", () => {
  expect(destinationOf("/sub/a.html?b=1#/c", "/sub/")).toBe("/sub/a.html?b=1#/c");
  expect(destinationOf("/sub/../other/", "/sub/")).toBe("/sub/");
});

test.each([
  undefined,
  "https://other.invalid/",
  "//other.invalid",
  "/\\other.invalid",
  "/.//other.invalid",
  "/\t/other.invalid",
  "javascript:1",
])("a login does not lead to %j", (next) => expect(destinationOf(next, "/")).toBe("/"));
