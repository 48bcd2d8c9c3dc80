import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fuzz } from "../fuzz.test.helper.js";
import { sortByOrder, toOrder } from "./order.ts";

test("the lowest order comes first, those without one last, and ties keep their places", async () => {
  const orders = fc.array(
    fc.option(fc.oneof(fc.integer({ min: -2, max: 2 }), fc.double({ min: -1e300, max: 1e300, noNaN: true })), {
      nil: undefined,
    }),
  );
  const property = fc.property(orders, (list) => {
    const sorted = sortByOrder([...list.keys()], (index) => list[index]);
    expect(sorted.toSorted((a, b) => a - b)).toEqual([...list.keys()]);
    for (const [position, later] of sorted.slice(1).entries()) {
      const earlier = sorted[position];
      const [a, b] = [list[earlier] ?? Infinity, list[later] ?? Infinity];
      expect(a < b || (a === b && earlier < later)).toBe(true);
    }
  });
  await fuzz(300, property);
});

test("only a finite number is an order", () => {
  expect([0, "0", " -1.5 ", "1e3"].map(toOrder)).toEqual([0, 0, -1.5, 1000]);
  for (const value of ["", " ", "10px", null, true, [], Number.NaN, "Infinity"]) expect(toOrder(value)).toBeUndefined();
});
