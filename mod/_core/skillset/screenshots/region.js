// A browser draws nothing on a canvas that is too large, and does not say so.
const MAX_SIDE = 16_000;
const MAX_PIXELS = 64_000_000;
const MAX_LENGTH = 64_000;

export function findTarget(target) {
  const element = typeof target === "string" ? document.querySelector(target) : target;
  if (typeof target === "string" && !element) throw new Error(`No element matches "${target}".`);
  if (element?.nodeType !== Node.ELEMENT_NODE) throw new TypeError("The target must be an element or a selector.");
  if (!element.isConnected || !element.ownerDocument.defaultView) throw new Error("The target is not in the page.");
  return element;
}

/** An element's box. One with `display: contents` has none, so it is the box around all that it holds. */
function boxOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    const range = node.ownerDocument.createRange();
    range.selectNodeContents(node);
    return range.getBoundingClientRect();
  }
  if (getComputedStyle(node).display !== "contents") return node.getBoundingClientRect();
  const boxes = [...(node.shadowRoot ?? node).childNodes].map(boxOf).filter((box) => box.width > 0 && box.height > 0);
  if (boxes.length === 0) return new DOMRect();
  const edge = (pick, side) => pick(...boxes.map((box) => box[side]));
  const [left, top] = [edge(Math.min, "left"), edge(Math.min, "top")];
  return new DOMRect(left, top, edge(Math.max, "right") - left, edge(Math.max, "bottom") - top);
}

/** What to take, in whole CSS pixels from the corner of the viewport. */
export function regionOf(page, { element, fullPage }) {
  const { clientWidth, clientHeight, scrollWidth, scrollHeight } = page.scrollingElement ?? page.documentElement;
  if (fullPage) {
    const isRightToLeft = getComputedStyle(page.documentElement).direction === "rtl";
    return new DOMRect(isRightToLeft ? clientWidth - scrollWidth : 0, 0, scrollWidth, scrollHeight);
  }
  if (!element) return new DOMRect(0, 0, clientWidth, clientHeight);
  const { x, y, width, height } = boxOf(element);
  if (width === 0 || height === 0) throw new Error(`The target <${element.localName}> is hidden, or has no size.`);
  return new DOMRect(Math.round(x), Math.round(y), Math.ceil(width), Math.ceil(height));
}

/** The scale that was asked for, or else the screen's, lowered until the picture fits on a canvas. */
export function chooseScale({ width, height }, wanted) {
  const size = `${width} × ${height} px`;
  if (Math.max(width, height) > MAX_LENGTH) {
    throw new RangeError(`${size} is too large for a screenshot: the limit is ${MAX_LENGTH} px a side. Take a part.`);
  }
  const largest = Math.min(MAX_SIDE / width, MAX_SIDE / height, Math.sqrt(MAX_PIXELS / (width * height)));
  if (wanted > largest) {
    throw new RangeError(`${size} is too large at scale ${wanted}. It fits at ${Math.floor(largest * 100) / 100}.`);
  }
  return wanted ?? Math.min(devicePixelRatio, largest);
}
