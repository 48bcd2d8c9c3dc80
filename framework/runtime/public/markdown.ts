import DOMPurify from "dompurify";
import { marked } from "marked";

// Beside scripts and Alpine's attributes, which DOMPurify drops by default, text may not
// restyle the page, submit a form, or pose as the target of an injection.
const FORBID_TAGS = ["style", "form", "template"];
const FORBID_ATTR = ["style", "id", "name"];

function render(text: unknown, target?: Element | null): HTMLElement {
  const html = marked.parse(String(text ?? ""), { async: false });
  const root = Object.assign(document.createElement("div"), { className: "markdown" });
  root.append(DOMPurify.sanitize(html, { RETURN_DOM_FRAGMENT: true, FORBID_TAGS, FORBID_ATTR }) ?? "");
  target?.replaceChildren(root);
  return root;
}

// A worker may share a script with the page, and has no `space`.
if (globalThis.space) space.utils.markdown = { render };
