import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fuzz } from "../fuzz.test.helper.js";
import { foldPack, unfoldPack } from "./folded-pack.ts";

const SEAMS = { main: ["a", "b", "c"], "deep/er": ["d", "e"] };
const pathsOf = (id) => SEAMS[id].map((name) => `/mod/x/y/ext/html/${id}/${name}.html`);
const names = fc.option(fc.shuffledSubarray(["one", "two", "three"]), { nil: undefined });
const component = fc.record({ html: fc.string({ maxLength: 400, size: "max" }), styles: names, scripts: names });
const someOf = (keys, value) =>
  fc.shuffledSubarray(keys).chain((some) => fc.tuple(...some.map((key) => fc.tuple(fc.constant(key), value(key)))));
const packs = fc.record({
  seams: someOf(Object.keys(SEAMS), (id) => fc.shuffledSubarray(pathsOf(id))),
  components: someOf([...Object.keys(SEAMS).flatMap(pathsOf), "/mod/x/y/view.html"], () => component),
  styles: someOf(["one", "two", "unused"], () => fc.record({ css: fc.string() })),
  scripts: someOf(["one", "two", "hook"], () => fc.record({ file: fc.string() })),
});
const asMaps = (pack) => Object.entries(pack).map(([part, pairs]) => [part, Object.fromEntries(pairs)]);

test("a pack that has been folded and sent says the same", async () => {
  const holds = (pack) => {
    const received = unfoldPack(JSON.parse(JSON.stringify(foldPack(pack))));
    expect(Object.fromEntries(asMaps(received))).toEqual(Object.fromEntries(asMaps(pack)));
  };
  await fuzz(500, fc.property(packs, holds));
});

test("a seam whose contributions all come in order is not spelt out", () => {
  const paths = pathsOf("deep/er");
  const components = paths.map((path) => [path, { html: "" }]);
  expect(foldPack({ seams: [["deep/er", paths]], components }).seams).toEqual([]);
});
