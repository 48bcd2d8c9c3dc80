// The tree as a person sees it: through open shadow roots, slots and frames of the same origin.

const ELEMENT_NODE = 1;
export const TEXT_NODE = 3;

/** What lies in these is never shown as text, whatever their style says. */
const OPAQUE = new Set("audio defs desc noscript script select style symbol template textarea title video".split(" "));

export const isElement = (node) => node.nodeType === ELEMENT_NODE;
export const isFrame = (element) => element.localName === "iframe" || element.localName === "frame";
export const styleOf = (element) => element.ownerDocument.defaultView.getComputedStyle(element);

/** What is drawn inside `element`, in order. */
export function childrenOf(element, style) {
  if (OPAQUE.has(element.localName) || style.contentVisibility === "hidden") return [];
  if (isFrame(element)) {
    const root = element.contentDocument?.documentElement;
    return root && style.visibility === "visible" ? [root] : [];
  }
  if (element.shadowRoot) return element.shadowRoot.childNodes;
  if (element.localName === "details" && !element.open) return element.querySelectorAll(":scope > summary");
  const assigned = element.localName === "slot" ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : element.childNodes;
}

/** `element`, and then each element that it is drawn in, within its own document. */
export function lineageOf(element) {
  const lineage = [];
  for (let at = element; at; at = at.assignedSlot ?? at.parentElement ?? at.getRootNode().host) lineage.push(at);
  return lineage;
}

/** Whether it is hidden with all that is in it. `visibility` is not that, since a child can undo it. */
export function isHidden(element, style) {
  return style.display === "none" || element.getAttribute("aria-hidden") === "true";
}

/** Whether it is drawn, its ancestors considered. */
export function isShown(element) {
  const box = lineageOf(element).find((at) => styleOf(at).display !== "contents");
  return box.checkVisibility({ visibilityProperty: true });
}

export function isScrollable(element, style) {
  const { body, documentElement } = element.ownerDocument;
  if (element === documentElement || !["auto", "scroll"].includes(style.overflowY)) return false;
  // The body hands its overflow to the page, unless the root has one of its own.
  if (element === body && styleOf(documentElement).overflowY === "visible") return false;
  return element.scrollHeight > element.clientHeight;
}

/** The outermost elements that match, and are not hidden. */
export function findShown(document, selector) {
  return find(document, selector, (element) => {
    const style = styleOf(element);
    return isHidden(element, style) ? undefined : childrenOf(element, style);
  });
}

/** The outermost elements that match, hidden or not. */
export function findAll(document, selector) {
  return find(document, selector, (element) => [
    ...(element.shadowRoot?.childNodes ?? []),
    ...((isFrame(element) && element.contentDocument?.childNodes) || element.childNodes),
  ]);
}

function find(document, selector, inside) {
  try {
    document.createDocumentFragment().querySelector(selector);
  } catch {
    throw new Error(`${JSON.stringify(selector)} is not a CSS selector.`);
  }
  const found = [];
  const visit = (node) => {
    const children = isElement(node) && inside(node);
    if (!children) return;
    if (node.matches(selector)) found.push(node);
    else for (const child of children) visit(child);
  };
  for (const node of document.childNodes) visit(node);
  return found;
}
