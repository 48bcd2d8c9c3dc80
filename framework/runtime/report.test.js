import { afterEach, expect, test, vi } from "vitest";
import { diagnostics, report, reportError } from "./report.ts";

const printed = vi.spyOn(console, "error").mockImplementation(() => {});
afterEach(() => {
  printed.mockClear();
  diagnostics.length = 0;
});

test("a report is one line, whatever was thrown", () => {
  reportError("/mod/a/b/x.js", "threw.", new Error("two\n  lines"));
  reportError("/mod/a/b/x.js", "threw.", Object.create(null));
  expect(printed.mock.calls).toEqual([
    ["[seamwork] /mod/a/b/x.js threw. Cause: two lines"],
    ["[seamwork] /mod/a/b/x.js threw. Cause: a value with no description"],
  ]);
});

test("a repeat is counted, and is said again once the list has been emptied", () => {
  const repeat = () => report({ severity: "error", file: "/a", message: "failed." });
  repeat();
  repeat();
  expect([printed.mock.calls.length, diagnostics[0].count]).toEqual([1, 2]);
  diagnostics.length = 0;
  repeat();
  expect(printed).toHaveBeenCalledTimes(2);
});

test("only the last thousand are kept", () => {
  for (let index = 0; index < 1005; index++) reportError(`/${index}`, "failed.");
  expect([diagnostics.length, diagnostics[0].file]).toEqual([1000, "/5"]);
});
