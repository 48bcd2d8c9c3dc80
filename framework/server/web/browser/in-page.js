// Bundled, and run in a world of its own in each document, where the page's scripts can neither see nor change it.
import { keepTargetsInside } from "../../../../mod/_core/web_browsing/departures.js";
import { createRefs, pageOf } from "../../../../mod/_core/web_browsing/page/page.js";

/** Each world has its own `onclick`, so the page's world names the elements that have one. */
function noteHandler(event) {
  Object.defineProperty(event.composedPath()[0], "onclick", { value: true, configurable: true });
}

export function attach(firstRef, handlerEvent) {
  const refs = createRefs(firstRef);
  const page = pageOf(document, refs);
  keepTargetsInside(window);
  window.addEventListener(handlerEvent, noteHandler, true);

  return async (method, args) => {
    try {
      return { value: await page[method](...args), nextRef: refs.next };
    } catch (error) {
      return { error: error.message, nextRef: refs.next };
    }
  };
}
