// Markup is drawn as an SVG picture. That must be well-formed XML, and can fetch nothing.
import { onceEach } from "./once-each.js";

const CSS_ADDRESS = /url\(\s*("[^"\\]*(?:\\.[^"\\]*)*"|'[^']*'|[^"'()\s]+)\s*\)/g;
const XML_NAME = /^[a-z_][\w.-]*$/i;
const NOT_IN_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** Removes what HTML allows and XML does not, such as Alpine's `@click`. None of it shows. */
export function makeWellFormed(root) {
  const walker = root.ownerDocument.createTreeWalker(root);
  const comments = [];
  for (let node = root; node; node = walker.nextNode()) {
    if (node.nodeType === Node.ELEMENT_NODE) cleanAttributes(node);
    else if (node.nodeType === Node.TEXT_NODE) cleanValue(node);
    else comments.push(node);
  }
  for (const comment of comments) comment.remove();
  for (const element of root.querySelectorAll("*")) {
    if (element.localName === "template") element.content?.replaceChildren();
    else if (!XML_NAME.test(element.localName)) replaceWithSpan(element);
  }
}

function cleanAttributes(element) {
  for (const attribute of [...element.attributes]) {
    if (XML_NAME.test(attribute.localName) && attribute.localName !== "xmlns") cleanValue(attribute);
    else element.removeAttributeNode(attribute);
  }
}

function cleanValue(node) {
  const clean = node.nodeValue.replace(NOT_IN_XML, " ");
  if (clean !== node.nodeValue) node.nodeValue = clean;
}

/** For a name like `o:p`, which word processors write. */
function replaceWithSpan(element) {
  const span = element.ownerDocument.createElement("span");
  for (const { name, value } of element.attributes) span.setAttribute(name, value);
  span.append(...element.childNodes);
  element.replaceWith(span);
}

export function textOfSheet(sheet) {
  return [...sheet.cssRules].map((rule) => rule.cssText).join("\n");
}

/** Gives CSS with each address replaced by the data URL that `read` gives. */
export async function embedInCss(css, read) {
  const embedded = new Map();
  for (const [whole, written] of css.matchAll(CSS_ADDRESS)) {
    const url = written.replace(/^["']|["']$/g, "");
    if (!/^(data:|#|$)/.test(url) && !embedded.has(whole)) embedded.set(whole, `url("${await read(url)}")`);
  }
  return css.replace(CSS_ADDRESS, (whole) => embedded.get(whole) ?? whole);
}

/** Puts the pictures that elements name, in attributes and inline styles, into them. `read` is asked once for each. */
export async function embedPictures(root, read) {
  const readOnce = onceEach(read);
  async function embed(element) {
    const names = { img: ["src"], image: ["href", "xlink:href"] }[element.localName];
    const source = names?.map((name) => element.getAttributeNode(name)).find((attribute) => attribute?.value);
    if (source) source.value = await readOnce(source.value);
    if (/url\(/i.test(element.getAttribute("style"))) {
      element.style.cssText = await embedInCss(element.style.cssText, readOnce);
    }
  }
  for (const source of root.querySelectorAll("picture > source")) source.remove();
  for (const image of root.querySelectorAll("img")) {
    image.removeAttribute("srcset");
    image.removeAttribute("loading");
  }
  await Promise.all([root, ...root.querySelectorAll("*")].map(embed));
}

/** Every rule of a sheet or group, nested and imported ones included. */
export function* rulesIn(parent) {
  for (const rule of parent.cssRules ?? []) {
    yield rule;
    yield* rulesIn(rule.styleSheet ?? rule);
  }
}
