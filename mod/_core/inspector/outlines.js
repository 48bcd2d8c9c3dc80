// In pixels, as panel.css draws a label.
const LABEL_HEIGHT = 17;
const CHARACTER_WIDTH = 7;

/** The boxes that a node makes. An element with `display: contents` has those of its children. */
function boxesOf(node) {
  if (node instanceof Element && getComputedStyle(node).display === "contents")
    return [...node.childNodes].flatMap(boxesOf);
  const range = document.createRange();
  range.selectNodeContents(node);
  const box = (node instanceof Element ? node : range).getBoundingClientRect();
  return box.width > 0 || box.height > 0 ? [box] : [];
}

function outlineOf(seam) {
  const boxes = boxesOf(seam);
  if (boxes.length === 0) return placeOf(seam);
  const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...boxes.map((box) => box[side])));
  return new DOMRect(left, top, right - left, bottom - top);
}

/** Where an empty seam's content would go: below what comes before it, or else at its parent's corner. */
function placeOf(element) {
  for (let before = element.previousSibling; before; before = before.previousSibling) {
    const box = boxesOf(before).at(-1);
    if (box) return new DOMRect(box.left, box.bottom, 0, 0);
  }
  const parent = element.parentElement;
  if (getComputedStyle(parent).display === "contents") return placeOf(parent);
  const { left, top } = parent.getBoundingClientRect();
  return parent.checkVisibility() ? new DOMRect(left, top, 0, 0) : undefined;
}

/** Where each seam is on the screen. Labels that would lie on each other are moved down. */
export function measureSeams(isWanted) {
  const labels = [];
  return [...document.body.querySelectorAll("x-extension[id]")].flatMap((seam, key) => {
    const box = isWanted(seam) && outlineOf(seam);
    if (!box || box.bottom < 0 || box.top > innerHeight) return [];
    const width = seam.id.length * CHARACTER_WIDTH;
    const label = {
      left: Math.max(0, Math.min(box.left, innerWidth - width)),
      top: Math.max(box.height > 0 ? box.top - LABEL_HEIGHT : box.top, 0),
      width,
    };
    const overlaps = (other) =>
      Math.abs(other.top - label.top) < LABEL_HEIGHT &&
      other.left < label.left + label.width &&
      label.left < other.left + other.width;
    while (labels.some(overlaps)) label.top += LABEL_HEIGHT;
    // Otherwise each of a thousand seams in one place would be compared with all the others, on its way down.
    if (label.top < innerHeight) labels.push(label);

    const pixels = (values) => Object.fromEntries(Object.entries(values).map(([name, value]) => [name, `${value}px`]));
    return {
      key,
      id: seam.id,
      isEmpty: box.width === 0,
      box: pixels({ left: box.left, top: box.top, width: box.width, height: box.height }),
      label: pixels({ left: label.left, top: label.top }),
    };
  });
}
