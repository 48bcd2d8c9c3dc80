import fs from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** Each check sends it to the browser twice, and this is under half the size of the default. */
const axeSource = fs.readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");

/** That axe finds no violation, outside of what the selector `except` matches. */
export async function expectAccessible(page, { except } = {}) {
  // Otherwise it also describes each element that passes.
  const axe = new AxeBuilder({ page, axeSource }).options({ resultTypes: ["violations"] });
  if (except) axe.exclude(except);
  expect((await axe.analyze()).violations).toEqual([]);
}

/** That the page is accessible, and does not scroll sideways. */
export async function expectSoundLook(page) {
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
}
