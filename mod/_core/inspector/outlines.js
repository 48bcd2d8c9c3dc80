/** A seam has no box of its own, so its outline is that of what it shows. An empty one marks its parent's corner. */
function boxOf(seam) {
  const range = document.createRange();
  range.selectNodeContents(seam);
  const box = range.getBoundingClientRect();
  if (box.width > 0 || box.height > 0) return box;

  let parent = seam.parentElement;
  while (parent && getComputedStyle(parent).display === "contents") parent = parent.parentElement;
  if (!parent?.checkVisibility()) return undefined;
  const { left, top } = parent.getBoundingClientRect();
  return new DOMRect(left, top, 0, 0);
}

/** Where each seam is on the screen. Labels that would lie on each other are moved down. */
export function measureSeams() {
  const labels = [];
  return [...document.body.querySelectorAll("x-extension[id]")].flatMap((seam, key) => {
    const box = boxOf(seam);
    if (!box || box.bottom < 0 || box.top > innerHeight) return [];
    const label = { left: Math.max(box.left, 0), top: Math.max(box.top, 0), width: seam.id.length * 7 };
    const overlaps = (other) =>
      Math.abs(other.top - label.top) < 17 &&
      other.left < label.left + label.width &&
      label.left < other.left + other.width;
    while (labels.some(overlaps)) label.top += 17;
    labels.push(label);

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
