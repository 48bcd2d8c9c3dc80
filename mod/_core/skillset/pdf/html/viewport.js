// A picture of many pages is a taller viewport than the frame, so a length such as `50vh` would grow in it.
import { rulesIn, textOfSheet } from "../../common/standalone.js";

/** Strings and addresses are matched too, so that they stay as they are. */
const PINNABLE =
  /"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|url\([^"')]*\)|(?<![\w.\\-])(-?\d*\.?\d+)[sld]?v(h|min|max)(?![\w-])/gi;
/** Also those that depend on a container or the writing mode. */
const ANY_LENGTH = /\d([sld]?v|cq)(h|b|i|min|max)\b/i;
/** The bytes of a picture or font, which may spell such a length by chance. */
const EMBEDDED = /;base64,[\w+/]*/g;

/** Writes the lengths that are a share of the frame's height in pixels, in its sheets and inline styles. */
export function pinViewportLengths({ contentDocument: page, clientWidth: width, clientHeight: height }) {
  const sizes = { h: height, min: Math.min(width, height), max: Math.max(width, height) };
  const toPixels = (whole, number, unit) => (unit ? `${(number * sizes[unit.toLowerCase()]) / 100}px` : whole);
  const pin = (css) => css.replace(PINNABLE, toPixels);

  for (const element of page.querySelectorAll("[style]")) {
    const css = element.getAttribute("style");
    if (ANY_LENGTH.test(css)) element.setAttribute("style", pin(css));
  }
  for (const element of page.querySelectorAll("style")) {
    if (!element.sheet || !ANY_LENGTH.test(element.textContent)) continue;
    // Rule by rule, since a selector may spell such a length too.
    for (const { style } of rulesIn(element.sheet)) {
      if (style && ANY_LENGTH.test(style.cssText)) style.cssText = pin(style.cssText);
    }
    element.textContent = textOfSheet(element.sheet);
  }
}

export function mayDependOnViewport(markup) {
  return ANY_LENGTH.test(markup.replace(EMBEDDED, ""));
}
