const PATIENCE_MS = 3000;
const USER_INPUTS = ["wheel", "touchstart", "keydown", "pointerdown"];

let pursuit;

/** Says whether it got there. */
function scrollOnce(place) {
  if (typeof place === "number") {
    scrollTo({ top: place, left: 0, behavior: "instant" });
    return scrollY >= place - 1;
  }
  const element = document.getElementById(place);
  element?.scrollIntoView();
  return element !== null;
}

/**
 * Scrolls to a position or an element's id, and again as the page grows, since a view may fill in late.
 * The person's own input ends that.
 */
export function scrollToPlace(place) {
  stopScrolling();
  if (scrollOnce(place)) return;

  const controller = new AbortController();
  const stop = () => controller.abort();
  const observer = new ResizeObserver(() => scrollOnce(place) && stop());
  observer.observe(document.body);
  controller.signal.addEventListener("abort", () => observer.disconnect());
  for (const type of USER_INPUTS) addEventListener(type, stop, { signal: controller.signal, passive: true });
  setTimeout(stop, PATIENCE_MS);
  pursuit = controller;
}

export function stopScrolling() {
  pursuit?.abort();
}
