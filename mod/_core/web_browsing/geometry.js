// Where windows lie. A box is `{x, y, width, height}`, in pixels.
const MARGIN = 12;
const CASCADE = 28;
const CASCADE_STEPS = 6;
const LEAST = { width: 280, height: 200 };
const USUAL = { width: 760, height: 600 };
/** The room that the agent's panel takes at the side, and its button at the bottom. */
const AGENT = { width: 464, buttonHeight: 68 };

const between = (least, value, most) => Math.max(least, Math.min(value, most));

function desk() {
  const root = document.documentElement;
  const top = Number.parseFloat(getComputedStyle(root).getPropertyValue("--space-topbar-height")) || 0;
  return { top, right: root.clientWidth, bottom: innerHeight };
}

/** The box of a new window, when `count` are open. It keeps clear of the agent where there is room. */
export function firstBox(count) {
  const { top, right, bottom } = desk();
  const offset = MARGIN + (count % CASCADE_STEPS) * CASCADE;
  const hasRoom = right - AGENT.width - MARGIN >= LEAST.width;
  const end = right - (hasRoom ? AGENT.width : MARGIN);
  const width = between(LEAST.width, end - offset, USUAL.width);
  const height = Math.min(bottom - AGENT.buttonHeight - top - offset, USUAL.height);
  const x = Math.min(offset, end - width);
  return fitted({ x: document.dir === "rtl" ? right - x - width : x, y: top + offset, width, height });
}

/** The nearest box that lies wholly on the screen, below the header bar. */
export function fitted(box) {
  const { top, right, bottom } = desk();
  const width = between(LEAST.width, box.width, right);
  const height = between(LEAST.height, box.height, bottom - top);
  return { x: between(0, box.x, right - width), y: between(top, box.y, bottom - height), width, height };
}

export function moved(box, dx, dy) {
  return fitted({ ...box, x: box.x + dx, y: box.y + dy });
}

export function resized(box, dx, dy) {
  const { right, bottom } = desk();
  const width = Math.min(box.width + dx, right - box.x);
  return fitted({ ...box, width, height: Math.min(box.height + dy, bottom - box.y) });
}
