import DOMPurify from "dompurify";
import { marked } from "marked";

// Beside scripts and Alpine's attributes, which DOMPurify drops by default, text may not
// restyle the page, submit a form, or pose as the target of an injection.
const FORBID_TAGS = ["style", "form", "template"];
const FORBID_ATTR = ["style", "id", "name"];

// A picture is a request to an address of the text's choosing, and a class could pose as the app's own controls.
const TEXT_ONLY = {
  ALLOWED_TAGS:
    "a p br hr em strong del code pre blockquote ul ol li h1 h2 h3 h4 h5 h6 table thead tbody tr th td".split(" "),
  ALLOWED_ATTR: ["href", "title", "start", "align"],
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
};

function render(text: unknown, target?: Element | null, { textOnly = false } = {}): HTMLElement {
  const html = marked.parse(String(text ?? ""), { async: false });
  const rules = textOnly ? TEXT_ONLY : { FORBID_TAGS, FORBID_ATTR };
  const root = Object.assign(document.createElement("div"), { className: "markdown" });
  root.append(DOMPurify.sanitize(html, { ...rules, RETURN_DOM_FRAGMENT: true }) ?? "");
  target?.replaceChildren(root);
  return root;
}

// A worker may share a script with the page, and has no `space`.
if (globalThis.space) space.utils.markdown = { render };
