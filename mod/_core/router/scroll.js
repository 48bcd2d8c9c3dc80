const PATIENCE_MS = 3000;
const USER_INPUTS = ["wheel", "touchstart", "keydown", "pointerdown"];

let restoring;

/** Scrolls to `top`, and again as the page grows, since a view may fill in late. The person's own input ends that. */
export function restoreScroll(top) {
  restoring?.abort();
  const scroll = () => scrollTo({ top, left: 0, behavior: "instant" });
  scroll();
  if (top === 0) return;

  const controller = new AbortController();
  const stop = () => controller.abort();
  const observer = new ResizeObserver(() => {
    scroll();
    if (scrollY >= top - 1) stop();
  });
  observer.observe(document.body);
  controller.signal.addEventListener("abort", () => observer.disconnect());
  for (const type of USER_INPUTS) addEventListener(type, stop, { signal: controller.signal, passive: true });
  setTimeout(stop, PATIENCE_MS);
  restoring = controller;
}

export function stopRestoring() {
  restoring?.abort();
}
