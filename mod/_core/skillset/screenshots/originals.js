// html2canvas does not say which copy is of which element. But it asks about each element as it copies, in order.

const MAX_ELEMENTS = 5000;
// In pixels. A shadow reaches beyond its box.
const NEAR = 200;
const LONG_LIST = 200;
const NOT_SHOWN = "script, style, link, meta, template, noscript";
// A copy of one of these would load, and run or play, a second time.
const EMBEDS = "iframe, object, embed, audio";
const ADDED_BY_LIBRARY = "style, html2canvaspseudoelement, html2canvaspseudoelement *";

/** The parent as it is drawn, through slots and shadow roots. */
function parentOf(element) {
  const parent = element.assignedSlot ?? element.parentElement ?? element.parentNode.host;
  return parent?.localName === "slot" ? parentOf(parent) : parent;
}

function measure(original) {
  const box = original.getClientRects().length > 0 ? original.getBoundingClientRect() : undefined;
  return { original, box, scrollLeft: original.scrollLeft, scrollTop: original.scrollTop };
}

/** The elements that reach into the region, or hold one that does. */
function findNear(root, region) {
  const near = new Set();
  function visit(element) {
    const inner = [...element.children, ...(element.shadowRoot?.children ?? [])].map(visit);
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const gap = Math.max(region.left - right, left - region.right, region.top - bottom, top - region.bottom);
    if (gap < NEAR || inner.includes(true) || element.matches("symbol, defs")) near.add(element);
    return near.has(element);
  }
  visit(root);
  return near;
}

/** Such a block moves only the blocks below it, and those are put back in their places. */
function isInLongList(element, parent) {
  if (parent.childElementCount < LONG_LIST || parent.localName === "ol") return false;
  return getComputedStyle(parent).display === "block" && !getComputedStyle(element).display.startsWith("inline");
}

export function createOriginals(page, region) {
  const all = [measure(page.documentElement)];
  const near = findNear(page.documentElement, region);

  /** Copying is costly, so a far box stays empty, at its size. */
  function isNeeded(element) {
    if (element.matches(NOT_SHOWN)) return false;
    // A hidden <svg> may hold shapes that others use, and a <select> needs its options.
    if (element.matches("svg *, select *")) return true;
    if (getComputedStyle(element).display === "none") return element.querySelector("symbol, defs") !== null;
    const parent = parentOf(element);
    if (near.has(element)) return true;
    if (isInLongList(element, parent)) return false;
    return near.has(parent) || /^(inline|contents)$/.test(getComputedStyle(parent).display);
  }

  /** For `ignoreElements`. */
  function leaveOut(element) {
    if (!isNeeded(element)) return true;
    if (all.length >= MAX_ELEMENTS) {
      throw new RangeError(`A screenshot holds at most ${MAX_ELEMENTS} elements. Take a smaller part.`);
    }
    const entry = measure(element);
    all.push(entry);
    if (!element.matches(EMBEDS)) return false;
    const style = getComputedStyle(element);
    entry.styles = [...style].map((name) => [name, style.getPropertyValue(name)]);
    entry.parent = parentOf(element);
    entry.previous = all.findLast(({ original }) => original !== element && parentOf(original) === entry.parent);
    return true;
  }

  /** Gives each original's measures with its `clone`, in the page's order. An embed gets an empty picture. */
  function pairWith(copy) {
    const clones = [...copy.querySelectorAll("*")].filter((clone) => !clone.matches(ADDED_BY_LIBRARY)).values();
    for (const entry of all) {
      entry.clone = entry.styles ? copy.createElement("img") : clones.next().value;
      if (!entry.styles) continue;
      for (const [name, value] of entry.styles) entry.clone.style.setProperty(name, value);
      if (entry.previous) entry.previous.clone.after(entry.clone);
      else all.find(({ original }) => original === entry.parent).clone.prepend(entry.clone);
    }
    return all;
  }

  return { leaveOut, pairWith };
}
