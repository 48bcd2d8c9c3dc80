import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** That axe finds no violation, outside of what the selector `except` matches. */
export async function expectAccessible(page, { except } = {}) {
  // Otherwise it also describes each element that passes.
  const axe = new AxeBuilder({ page }).options({ resultTypes: ["violations"] });
  if (except) axe.exclude(except);
  expect((await axe.analyze()).violations).toEqual([]);
}

/** That the page is accessible, and does not scroll sideways. */
export async function expectSoundLook(page) {
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
}
