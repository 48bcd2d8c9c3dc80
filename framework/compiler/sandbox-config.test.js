import { expect, test } from "vitest";
import { sandboxSection } from "./sandbox-config.ts";

test("a variable's number that has been rounded is refused, and any other becomes text", () => {
  expect(sandboxSection.parse({ env: { PORT: 8080, RATE: 0.5 } }).env).toEqual({ PORT: "8080", RATE: "0.5" });
  expect(() => sandboxSection.parse({ env: [{ ACCOUNT: 2 ** 60 }] })).toThrow("Put it in quotes");
});
