import { expect as base } from "@playwright/test";
import { Locator } from "./locator.js";

/** Runs in the page. As Playwright reads it: without scripts and styles, and with single spaces. */
function textOf(element) {
  const read = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    return node.matches?.("script, style") ? "" : [...node.childNodes].map(read).join("");
  };
  return read(element).replace(/\s+/g, " ").trim();
}

function isVisible(element) {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true });
}

/** Each assertion waits until the elements that match give exactly these values. */
function assertionsOn(locator) {
  function gives(wanted, read, ...args) {
    const values = wanted.map((value) => (value instanceof RegExp ? base.stringMatching(value) : value));
    const options = { message: `${locator}`, intervals: [10, 20, 50] };
    return base.poll(() => locator.readEach(read, ...args), options).toEqual(values);
  }
  return {
    toHaveText: (text) => gives([text].flat(), textOf),
    toBeEmpty: () => gives([""], textOf),
    toHaveCount: (count) => gives(Array(count).fill(true), () => true),
    toHaveAttribute: (name, value) => gives([value], (element, key) => element.getAttribute(key), name),
    toHaveCSS: (name, value) => gives([value], (element, key) => getComputedStyle(element).getPropertyValue(key), name),
    toHaveJSProperty: (name, value) => gives([value], (element, key) => element[key], name),
    toHaveValue: (value) => gives([value], (element) => element.value),
    toBeVisible: () => gives([true], isVisible),
    toBeHidden: () => gives([false], isVisible),
    toBeFocused: () => gives([true], (element) => element === document.activeElement),
  };
}

/** Playwright's `expect`, which also takes the locators of this folder. */
export const expect = new Proxy(base, {
  apply: (_, __, args) => (args[0] instanceof Locator ? assertionsOn(args[0]) : base(...args)),
});
