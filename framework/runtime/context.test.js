import { expect, test } from "vitest";
import { getAttributeValues, getContents, getTags } from "./context.ts";

test("each reader may be limited to a part of the document", () => {
  document.body.innerHTML = `<x-context data-tags="outer">One</x-context>
    <main><x-context data-tags="b,a" data-area="x"> Two </x-context><x-context data-tags="a"></x-context></main>`;
  const main = document.querySelector("main");
  expect([getTags(), getTags(main)]).toEqual([
    ["a", "b", "outer"],
    ["a", "b"],
  ]);
  expect([getContents(), getContents(main)]).toEqual([["One", "Two"], ["Two"]]);
  expect(getAttributeValues("data-area", main)).toEqual(["x"]);
});
