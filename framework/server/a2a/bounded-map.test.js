import { expect, test } from "vitest";
import { BoundedMap } from "./bounded-map.ts";

const mapOf = (count, characters) => new BoundedMap(({ text }) => text === "busy", { count, characters });
const textsIn = (map) => map.values().map(({ text }) => text);

test("beyond its count it forgets what was set longest ago, unless that is in use", () => {
  const map = mapOf(2, 1000);
  for (const text of ["busy", "a", "b", "a", "c"]) map.set(text, { text });
  expect(textsIn(map).sort()).toEqual(["a", "busy", "c"]);
  map.set("busy", { text: "done" });
  expect(textsIn(map).sort()).toEqual(["c", "done"]);
});

test("a value counts at its latest size, and the newest stays however large it is", () => {
  const map = mapOf(10, 100);
  map.set("a", { text: "x".repeat(60) });
  map.set("a", { text: "small" });
  map.set("b", { text: "x".repeat(60) });
  expect(map.get("a")).toEqual({ text: "small" });
  map.set("c", { text: "x".repeat(200) });
  expect(textsIn(map)).toEqual(["x".repeat(200)]);
});
