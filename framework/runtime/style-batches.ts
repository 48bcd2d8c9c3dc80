// A browser matches each element against each sheet, so hundreds of small sheets slow every later change to the page.
// Each style applies at once, by itself. Before the next frame, long runs of them give way to one sheet.

const BATCH = 32;
/** Absorbs a stray word at the end of a style, which would become a part of the next one's selector. */
const SEPARATOR = "\n._{}";

const batches = new WeakMap<Element, () => void>();
let fresh: HTMLStyleElement[] = [];

export function batchSoon(style: HTMLStyleElement): void {
  if (fresh.push(style) === 1) queueMicrotask(batchFresh);
}

/** Puts the style back in the document, with the rest of its batch, so that it can be changed. */
export function unbatch(style: Element): void {
  batches.get(style)?.();
}

function batchFresh(): void {
  let run: HTMLStyleElement[] = [];
  for (const style of fresh) {
    if (run.at(-1)?.nextSibling !== style) run = [];
    if (style.sheet && !/@namespace/i.test(style.textContent)) run.push(style);
    if (run.length === BATCH) merge(run.splice(0));
  }
  fresh = [];
}

function merge(styles: HTMLStyleElement[]): void {
  const countRules = ({ sheet }: HTMLStyleElement): number => sheet?.cssRules.length ?? 0;
  const merged = document.createElement("style");
  merged.textContent = styles.map((style) => style.textContent + SEPARATOR).join("");
  styles[0]?.before(merged);
  // A bracket or a comment that one of them leaves open would swallow the rules of others.
  if (countRules(merged) !== styles.reduce((sum, style) => sum + countRules(style), BATCH)) {
    merged.remove();
    return;
  }

  function split(): void {
    merged.replaceWith(...styles);
    for (const style of styles) batches.delete(style);
  }
  for (const style of styles) {
    style.remove();
    batches.set(style, split);
  }
}
