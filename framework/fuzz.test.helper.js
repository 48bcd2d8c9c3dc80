import * as fc from "fast-check";
import { expect } from "vitest";

/** Seeded and short. `FUZZ=100 FUZZ_SEED=7` runs each property a hundred times as long, on other input. */
export function fuzz(numRuns, property) {
  const { FUZZ = 1, FUZZ_SEED = 1 } = process.env;
  const run = fc.assert(property, { seed: Number(FUZZ_SEED), numRuns: numRuns * Number(FUZZ) });
  // In this form, Vitest fails a test that forgets to await it.
  return expect(run).resolves.toBeUndefined();
}

/** Texts made of these pieces, which meet each other far more often than random characters would. */
export function soupOf(pieces, maxLength = 12) {
  return fc.string({ unit: fc.constantFrom(...pieces), maxLength, size: "max" });
}
