// One walk over the elements, which writes them as text.
import { captionOf, detailsOf, hiddenBoxOf, isField, kindOf } from "./controls.js";
import { createNames, pictureName } from "./names.js";
import { childrenOf, isElement, isFrame, isHidden, isScrollable, isShown, styleOf, TEXT_NODE } from "./tree.js";
import { createWriter } from "./writer.js";

const MAX_INDENT = 8;

export function outline(elements, refs) {
  const out = createWriter();
  const names = createNames();
  for (const element of elements) {
    visit(element, { out, names, refs, listDepth: 0 });
    out.endLine();
  }
  return out.finish();
}

/** `place` holds the tools, and what a node inherits: its parent's `style`, its `list`, `isMuted` and `isInControl`. */
function visit(node, place) {
  if (node.nodeType === TEXT_NODE) return writeText(node.data, place);
  if (!isElement(node)) return;
  const style = styleOf(node);
  if (isHidden(node, style)) return;

  const { out } = place;
  const isBlock = node.localName === "br" || !/^(inline|contents|ruby|math)/.test(style.display);
  if (isBlock) out.endLine();
  else if (style.display.startsWith("inline-")) out.space();
  out.marked(markerOf(node, place), () => writeElement(node, { ...place, style, outerStyle: place.style }));
  if (isBlock) out.endLine();
}

function visitChildren(element, place) {
  for (const child of childrenOf(element, place.style)) visit(child, place);
}

function writeText(text, { out, style, isMuted }) {
  if (isMuted || style.visibility !== "visible") return;
  if (!style.whiteSpace.startsWith("pre")) out.text(text);
  else if (/^\s*\n$/.test(text)) out.endLine();
  else out.verbatim(text);
}

function markerOf(element, { list, listDepth }) {
  const role = element.getAttribute("role");
  const level = role === "heading" ? element.ariaLevel || "2" : /^h(\d)$/.exec(element.localName)?.[1];
  if (/^[1-6]$/.test(level)) return `${"#".repeat(level)} `;
  if (element.matches("dialog, [role=dialog], [role=alertdialog]")) return "Dialog: ";
  if (element.localName !== "li" && role !== "listitem") return "";
  const indent = "  ".repeat(Math.min(Math.max(listDepth - 1, 0), MAX_INDENT));
  return indent + (list?.isOrdered ? `${list.next++}. ` : "- ");
}

function writeElement(element, place) {
  const { out, refs, names, style } = place;
  if (style.visibility !== "visible") return visitChildren(element, place);
  const kind = kindOf(element);
  if (kind) return writeControl(element, kind, place);
  if (isFrame(element)) return writeFrame(element, place);

  if (isClickable(element, place)) out.ref("clickable", refs.refOf(element));
  else if (isScrollable(element, style)) out.ref("scrollable", refs.refOf(element));

  const picture = pictureName(element);
  if (picture !== undefined) {
    if (picture && !place.isMuted) out.word(place.isInControl ? picture : `(image: ${picture})`);
  } else if (element.matches("tr, [role=row]")) {
    out.onOneLine(() => visitChildren(element, place));
  } else if (element.matches("td, th, [role$=cell], [role=columnheader], [role=rowheader]")) {
    out.word("|");
    visitChildren(element, place);
  } else if (element.matches("ul, ol, menu, [role=list]")) {
    const list = { isOrdered: element.localName === "ol", next: element.start };
    visitChildren(element, { ...place, list, listDepth: place.listDepth + 1 });
  } else if (element.localName === "label" && element.control) {
    visitChildren(element, { ...place, isMuted: isShown(element.control) && names.repeatsName(element) });
  } else {
    visitChildren(element, place);
  }
}

/** A listener cannot be seen, but the hand that a page shows over its element can. */
function isClickable(element, { style, outerStyle, isInControl, isMuted }) {
  if (isInControl || isMuted || element.localName === "label") return false;
  const hasHandler = Boolean(element.onclick) || element.hasAttribute("onclick");
  return hasHandler || (style.cursor === "pointer" && outerStyle?.cursor !== "pointer");
}

function writeControl(element, kind, place) {
  const { out, refs, names } = place;
  const control = hiddenBoxOf(element) ?? element;
  const name = names.given(control) || captionOf(control);
  // A link stays in its sentence.
  if (kind !== "link") out.endLine();
  out.ref(kind, refs.refOf(element));
  out.onOneLine(() => {
    const count = out.count;
    out.text(name);
    if (!isField(element) && kind !== "editor") {
      visitChildren(element, { ...place, isMuted: name !== "", isInControl: true });
    }
    if (out.count === count) out.text(names.hinted(control));
  });
  const details = detailsOf(control, kind);
  if (details) out.word(details);
  if (kind !== "link") out.endLine();
}

function writeFrame(frame, place) {
  const { out, names } = place;
  const name = names.given(frame) || frame.title || frame.getAttribute("src")?.slice(0, 200) || "unnamed";
  out.endLine();
  if (frame.contentDocument) {
    out.text(`(frame: ${name})`);
    visitChildren(frame, place);
    out.text("(end of frame)");
  } else {
    out.text(`(frame: ${name}. A web page cannot read another origin.)`);
  }
  out.endLine();
}
