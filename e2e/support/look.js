import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** That the page has no axe violations, and does not scroll sideways. */
export async function expectSoundLook(page) {
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
}
