import { isPassword } from "./controls.js";
import { squeezed } from "./names.js";
import { outline } from "./outline.js";
import { findAll, findShown } from "./tree.js";

const MAX_CHARACTERS = 20_000;
const MAX_HEADER_CHARACTERS = 300;

/** All of the page's text, or of the elements that match. It is empty if nothing shows. */
export function wholeText(document, refs, selector = ":root") {
  return outline(findShown(document, selector), refs);
}

/** The page as text, under its title and address. */
export function readText(document, refs, { selector, offset = 0 } = {}) {
  const text = wholeText(document, refs, selector) || whyEmpty(document, selector);
  const header = [`Title: ${squeezed(document.title) || "(none)"}`, `Address: ${document.URL}`];
  const lines = header.map((line) => line.slice(0, MAX_HEADER_CHARACTERS).toWellFormed());
  return [...lines, "", excerpt(text, offset)].join("\n");
}

function whyEmpty(document, selector) {
  if (selector === undefined) return "(The page has nothing to show.)";
  assertFound(findAll(document, selector), selector);
  return `(What matches ${JSON.stringify(selector)} is hidden, or has nothing to show.)`;
}

/** The markup of a ref's element, or of those that match a selector. */
export function readDom(document, refs, target = ":root", { offset = 0 } = {}) {
  const isSelector = typeof target === "string" && !/^\d+$/.test(target);
  const elements = isSelector ? findAll(document, target) : [refs.elementOf(target, document)];
  assertFound(elements, target);
  // Copies in a document without a window load nothing and run nothing.
  const inert = document.implementation.createHTMLDocument();
  const markup = elements.map((element) => withoutPasswords(inert.importNode(element, true)).outerHTML);
  return excerpt(markup.join("\n"), offset);
}

/** Some frameworks copy what is typed into the `value` attribute. */
function withoutPasswords(copy) {
  for (const element of [copy, ...copy.querySelectorAll("input")]) {
    if (isPassword(element)) element.removeAttribute("value");
  }
  return copy;
}

function assertFound(elements, selector) {
  if (elements.length === 0) throw new Error(`Nothing in the page matches ${JSON.stringify(selector)}.`);
}

function excerpt(text, offset) {
  if (!Number.isInteger(offset) || offset < 0 || offset >= text.length) {
    throw new Error(`The offset must be a whole number from 0 to ${text.length - 1}.`);
  }
  if (text.length - offset <= MAX_CHARACTERS) return text.slice(offset);
  const part = wholeLines(text.slice(offset, offset + MAX_CHARACTERS));
  const end = offset + part.length;
  const advice = `Read on with { offset: ${end} }, or narrow with a selector.`;
  return `${part}\n(${text.length - end} more characters. ${advice})`;
}

/** Cuts after a line where one ends near enough, and never within a character. */
function wholeLines(part) {
  const end = part.lastIndexOf("\n") + 1;
  return end > part.length / 2 ? part.slice(0, end) : part.replace(/[\ud800-\udbff]$/, "");
}
