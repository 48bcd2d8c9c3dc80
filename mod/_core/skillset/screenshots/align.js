// A picture cannot be scrolled, and the copy's fixed sizes change how margins collapse. So each copy is moved to where
// its original was seen.

const TOLERANCE = 0.05;

function set(element, styles) {
  // Important, since the copy has the logical twin of each of these too.
  for (const [name, value] of Object.entries(styles)) element.style.setProperty(name, value, "important");
}

function depthOf(element) {
  return element.parentElement ? depthOf(element.parentElement) + 1 : 0;
}

export function align(copy, pairs, region) {
  const { documentElement: root, body } = copy;
  // The viewport takes its overflow from these. In the picture they would clip at their own boxes.
  if (body && root.style.overflow === "visible") set(body, { overflow: "visible" });
  set(root, { overflow: "visible", "scroll-behavior": "auto" });
  // Fixed parts are placed from the frame's corner in the picture, and so must they be here.
  Object.assign(copy.defaultView.frameElement, { width: region.width + 1, height: region.height + 1 });
  copy.defaultView.scrollTo(0, 0);

  const boxed = pairs.filter(({ box, original }) => box && !original.ownerSVGElement);
  for (const pair of boxed) settle(pair);
  // Outer ones first, since they carry the inner. A level is measured at once, to lay the page out once for it.
  const levels = Map.groupBy(boxed, ({ clone }) => depthOf(clone));
  for (const depth of [...levels.keys()].sort((a, b) => a - b)) {
    const moves = levels.get(depth).map((pair) => planMove(pair, region));
    for (const move of moves) if (move) set(move.clone, move.styles);
  }
}

function settle({ clone, scrollLeft, scrollTop }) {
  const { style, ownerDocument: copy } = clone;
  if (style.position === "sticky") set(clone, { position: "relative", inset: "auto" });
  // A table's measured height includes its caption, and a given height does not.
  if (clone.caption) set(clone, { height: "auto" });
  if (/auto|scroll/.test(style.overflow)) set(clone, { overflow: "hidden" });
  set(clone, { "content-visibility": style.contentVisibility === "hidden" ? "hidden" : "visible" });
  if (clone === copy.documentElement || (!scrollLeft && !scrollTop)) return;
  clone.scrollTo({ left: 0, top: 0, behavior: "instant" });
  if (clone.localName === "textarea") return;
  for (const text of [...clone.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())) {
    const span = copy.createElement("span");
    set(span, { position: "relative", left: `${-scrollLeft}px`, top: `${-scrollTop}px` });
    text.replaceWith(span);
    span.append(text);
  }
}

function planMove({ clone, box }, region) {
  const now = clone.getBoundingClientRect();
  const [right, down] = [box.x - region.x - now.x, box.y - region.y - now.y];
  if (Math.abs(right) < TOLERANCE && Math.abs(down) < TOLERANCE) return undefined;
  const { position, left, top } = getComputedStyle(clone);
  const isStatic = position === "static";
  const moved = (offset, by) => `${((!isStatic && Number.parseFloat(offset)) || 0) + by}px`;
  const styles = { left: moved(left, right), top: moved(top, down), right: "auto", bottom: "auto" };
  return { clone, styles: isStatic ? { ...styles, position: "relative", "z-index": "auto" } : styles };
}
