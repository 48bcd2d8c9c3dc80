import { reveal } from "./gestures.js";
import { isScrollable, lineageOf, styleOf } from "./tree.js";

/** Scrolls the area around `element`, or else the page. With neither `to` nor `by`, it brings `element` into view. */
export function scrollAround(document, element, { to, by }) {
  if (to !== undefined && to !== "top" && to !== "bottom") throw new Error('"to" must be "top" or "bottom".');
  if (by !== undefined && !Number.isFinite(by)) throw new Error('"by" must be a number of pixels.');
  const own = element?.ownerDocument ?? document;
  const around = element && lineageOf(element).find((at) => isScrollable(at, styleOf(at)));
  const area = around ?? own.scrollingElement ?? own.documentElement;

  if (to !== undefined) area.scrollTo({ top: to === "top" ? 0 : area.scrollHeight, behavior: "instant" });
  else if (by !== undefined) area.scrollBy({ top: by, behavior: "instant" });
  else if (element) reveal(element, "center");
  else throw new Error('To scroll, give a ref, "to" or "by".');
  return { scrollTop: Math.round(area.scrollTop), maxScrollTop: area.scrollHeight - area.clientHeight };
}
