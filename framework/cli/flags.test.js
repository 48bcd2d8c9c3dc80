import { expect, test } from "vitest";
import { readFlags, skimArguments } from "./flags.ts";

test.each(["1.10", "010", "1e3", "0x1f", "12345678901234567890", "true"])("the value %s stays as typed", (value) => {
  expect(readFlags(["--out", value, "--group", value])).toEqual({ out: value, group: [value] });
});

test("a switch leaves the next word alone", () => {
  expect(skimArguments(["serve", "--single-user", "my-app"]).words).toEqual(["serve", "my-app"]);
});

test("an empty value is refused, unless it is text that may be empty", () => {
  expect(() => readFlags(["--layer", "top", "--layer", ""])).toThrow("--layer is empty.");
  expect(readFlags(["--label", ""])).toEqual({ label: "" });
});
