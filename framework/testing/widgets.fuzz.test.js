// The pure rules of mod/_core/spaces. They lie here, since that folder is shipped as it is.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { COLUMNS, layOut } from "../../mod/_core/spaces/layout.js";
import { applyEdits } from "../../mod/_core/spaces/patch.js";
import { toWidget } from "../../mod/_core/spaces/stored/formats.js";
import { assertNewId, findTwin, freeId } from "../../mod/_core/spaces/stored/ids.js";
import { fuzz, soupOf } from "../fuzz.test.helper.js";

test("line edits in any order do what a walk through the lines would", async () => {
  const step = fc.record({ line: soupOf("ab ", 2), action: fc.constantFrom("keep", "replace", "delete", "insert") });
  const property = fc.property(fc.array(step, { minLength: 1 }), fc.boolean(), (steps, isReversed) => {
    const edits = steps.flatMap(({ action }, from) => {
      const forms = {
        keep: [],
        replace: { from, to: from, content: "$&\ny" },
        delete: { from, to: from },
        insert: { from, content: "z" },
      };
      return forms[action];
    });
    fc.pre(edits.length > 0);
    const expected = steps.map(
      ({ line, action }) => ({ keep: `${line}\n`, replace: "$&\ny\n", delete: "", insert: `z\n${line}\n` })[action],
    );
    const source = steps.map(({ line }) => line).join("\n");
    expect(applyEdits(source, isReversed ? edits.reverse() : edits)).toBe(expected.join(""));
  });
  await fuzz(300, property);
});

test("a find is replaced where it matches once, and is refused otherwise", async () => {
  const property = fc.property(soupOf("ab\n"), soupOf("ab\n", 3).filter(Boolean), (source, find) => {
    const matches = [...source].filter((_, index) => source.startsWith(find, index)).length;
    const patch = () => applyEdits(source, [{ find, replace: "$1" }]);
    if (matches === 1) expect(patch()).toBe(`${source.replace(find, () => "$1")}\n`);
    else expect(patch).toThrow(matches === 0 ? "not found" : "ambiguous");
  });
  await fuzz(300, property);
});

test("any patch is applied, or refused by name", async () => {
  const value = fc.oneof(fc.integer({ min: -1, max: 3 }), soupOf("ab\n", 2), fc.jsonValue({ maxDepth: 1 }));
  const edit = fc.dictionary(fc.constantFrom("from", "to", "content", "find", "replace"), value, { maxKeys: 3 });
  const property = fc.property(fc.oneof(fc.array(fc.oneof(edit, edit, value), { maxLength: 2 }), value), (edits) => {
    let patched = "";
    try {
      patched = applyEdits("a\nb", edits);
    } catch (error) {
      expect(["invalid", "not-found", "ambiguous"]).toContain(error.code);
    }
    expect(patched).not.toMatch(/undefined|\[object/);
  });
  await fuzz(1000, property);
  expect(() => applyEdits("a", Array(10_001).fill({ from: 0, content: "" }))).toThrow("at most 10000 edits");
});

test("the id that is made from any title is valid and free", async () => {
  const title = fc.oneof(
    fc.string({ unit: "binary" }),
    soupOf(["con", "É", "İ", "ß", "-", " ", "1", "\u0301", "a".repeat(47)], 4),
  );
  const property = fc.property(title, (text) => {
    const first = freeId(text, []);
    const second = freeId(text, [first]);
    for (const id of [first, second]) assertNewId(id);
    expect(findTwin([first], second)).toBeUndefined();
  });
  await fuzz(500, property);
});

test("a widget's file that repeats a key is named", () => {
  expect(toWidget("w", { path: "~/w.yaml", content: "renderer: a\nrenderer: b" }).error).toContain(
    '"renderer" comes twice',
  );
});

test("each widget without a position gets the first place that is free, in reading order", async () => {
  const span = fc.constantFrom(1, 2, 6, 7, COLUMNS);
  const overlap = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
  const property = fc.property(fc.array(fc.record({ cols: span, rows: span }), { maxLength: 30 }), (sizes) => {
    const expected = [];
    for (const [id, { cols: w, rows: h }] of sizes.entries()) {
      const at = (cell) => ({ id, w, h, x: cell % COLUMNS, y: Math.floor(cell / COLUMNS) });
      let cell = 0;
      while (at(cell).x + w > COLUMNS || expected.some((other) => overlap(other, at(cell)))) cell++;
      expected.push(at(cell));
    }
    const widgets = sizes.map((size, id) => ({ id, ...size }));
    expect(layOut({ widgets, places: { sizes: new Map(), positions: new Map() } }).boxes).toEqual(expected);
  });
  await fuzz(100, property);
});
