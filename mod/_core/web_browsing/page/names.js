// Accessible names. What is looked up is kept for one read, so that a read takes linear time.
import { childrenOf, isElement, isHidden, styleOf, TEXT_NODE } from "./tree.js";

const MAX_NAME_CHARACTERS = 200;

export const squeezed = (text) => (text ?? "").replace(/\s+/g, " ").trim();

function clipped(text) {
  return text.length > MAX_NAME_CHARACTERS ? `${text.slice(0, MAX_NAME_CHARACTERS).toWellFormed()}…` : text;
}

/** What stands for a picture, or `undefined` if the element is none. */
export function pictureName(element) {
  const isPicture = element.matches("img, canvas, [role=img]");
  if (!isPicture && element.localName !== "svg") return undefined;
  const name = element.getAttribute("aria-label") ?? element.getAttribute("alt");
  // A drawing without a name may still hold text and links.
  return squeezed(name ?? element.querySelector(":scope > title")?.textContent) || (isPicture ? "" : undefined);
}

export function createNames() {
  const texts = new Map();
  const labelsByRoot = new Map();

  function textOf(node) {
    if (node.nodeType === TEXT_NODE) return node.data;
    if (!isElement(node)) return "";
    const style = styleOf(node);
    if (isHidden(node, style) || style.visibility !== "visible") return "";
    const text = pictureName(node) ?? contentOf(node);
    return style.display === "inline" && node.localName !== "br" ? text : ` ${text} `;
  }

  function contentOf(element) {
    if (!texts.has(element)) {
      const text = Array.from(childrenOf(element, styleOf(element)), textOf).join("");
      texts.set(element, clipped(text.replace(/\s+/g, " ")));
    }
    return texts.get(element);
  }

  /** `element.labels` would search the whole document for each field. */
  function labelsOf(element) {
    const root = element.getRootNode();
    if (!labelsByRoot.has(root)) {
      labelsByRoot.set(
        root,
        Map.groupBy(root.querySelectorAll("label"), (label) => label.control),
      );
    }
    return labelsByRoot.get(root).get(element) ?? [];
  }

  const joined = (elements) => squeezed(elements.map(contentOf).join(" "));

  function ariaName(element) {
    const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
    const sources = ids.map((id) => element.getRootNode().getElementById(id)).filter(Boolean);
    return joined(sources) || clipped(squeezed(element.getAttribute("aria-label")));
  }

  return {
    /** The name that it is given from outside, which wins over its content. */
    given: (element) => ariaName(element) || joined(labelsOf(element)),

    /** The name of last resort. */
    hinted(element) {
      const hints = ["title", "placeholder", "aria-placeholder", "name", "href"];
      return clipped(hints.map((hint) => squeezed(element.getAttribute(hint))).find(Boolean) ?? "");
    },

    /** Whether all that the label says is in the name of its control. */
    repeatsName: (label) => !ariaName(label.control) && contentOf(label).length <= MAX_NAME_CHARACTERS,
  };
}
