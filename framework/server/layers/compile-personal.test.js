import { expect, test, vi } from "vitest";
import { compileWhatWill } from "./compile-personal.ts";

const LAYERS = [
  { name: "group team", folder: "groups/team" },
  { name: "home", folder: "users/owner" },
];

function failingWith(...names) {
  vi.spyOn(console, "error").mockImplementation(() => {});
  return compileWhatWill({ layers: LAYERS, notices: [] }, "shared", async ({ layers, notices }) => {
    if (layers.some(({ name }) => names.includes(name))) throw new Error("it is too slow");
    return [layers.map(({ name }) => name), notices.map(({ file, message }) => `${file} ${message}`)];
  });
}

test("a home that does not compile is left out, and the page is told", async () => {
  expect(await failingWith("home")).toEqual([["group team"], ["~/mod is left out: it is too slow."]]);
});

test("a group's layer that does not compile does not take the home with it", async () => {
  expect(await failingWith("group team")).toEqual([
    ["home"],
    ["The layer of the group team is left out: it is too slow."],
  ]);
});
