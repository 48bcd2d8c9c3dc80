import { expect, test } from "vitest";
import { BoundedMap } from "./bounded-map.ts";

const mapOf = (count, characters) => new BoundedMap({ count, characters, isInUse: (value) => value === "busy" });

test("beyond its count it forgets what was set longest ago, unless that is in use", () => {
  const map = mapOf(3, 1000);
  for (const value of ["busy", "a", "b", "a", "c"]) map.set(value, value);
  expect(map.values()).toEqual(["busy", "a", "c"]);
});

test("a value counts at its latest size, and the newest stays however large it is", () => {
  const map = mapOf(10, 100);
  map.set("a", "x".repeat(80));
  map.set("a", "small");
  map.set("b", "x".repeat(80));
  expect(map.get("a")).toBe("small");
  map.set("c", "x".repeat(200));
  expect(map.values()).toEqual(["x".repeat(200)]);
});
