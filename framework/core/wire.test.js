import { expect, test } from "vitest";
import { decodePack, encodePack, hashName, toInertJson } from "./wire.ts";

test("no text can end the comment or the script element that holds a pack", () => {
  const pack = { data: "</SCRIPT><!--<script>\n//pack {}\u2028throw 1" };
  expect(toInertJson(pack)).not.toMatch(/<\/?script|<!--|\n|\u2028/i);
  expect(decodePack(encodePack(pack, "export {};"))).toEqual(pack);
});

test("a host's fallback page, or half a pack, is not taken for a pack", () => {
  expect(decodePack("<!doctype html>")).toBeUndefined();
  expect(decodePack(encodePack({ data: 1 }).slice(0, -1))).toBeUndefined();
});

test("similar keys get different file names", () => {
  const names = Array.from({ length: 100_000 }, (_, index) =>
    hashName(`component:/mod/a/m${index % 400}/c${index}.html`),
  );
  expect(new Set(names).size).toBe(names.length);
});
