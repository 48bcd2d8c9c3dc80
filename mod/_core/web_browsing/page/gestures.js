// The events that a person's hand causes. Each is made in the element's own window.
import { hiddenBoxOf, isDisabled } from "./controls.js";
import { isShown, lineageOf } from "./tree.js";

export const viewOf = (element) => element.ownerDocument.defaultView;

/** Gives `false` if the page has cancelled the event. */
export function fire(element, kind, type, details) {
  const view = viewOf(element);
  // An earlier event of the same gesture has removed the element's frame.
  if (!view) return false;
  const init = { bubbles: true, cancelable: true, composed: true, view, ...details };
  return element.dispatchEvent(new view[kind](type, init));
}

/** Why a person could not use the element, or `undefined` if they could. */
export function obstacleTo(element) {
  const lineage = lineageOf(element);
  const isOff = isDisabled(hiddenBoxOf(element) ?? element) || lineage.some((at) => at.ariaDisabled === "true");
  if (isOff) return "is disabled";
  if (!isShown(element)) return "is hidden";
  if (lineage.some((at) => at.hasAttribute("inert"))) return "is inert";
  const isInDialog = lineage.some((at) => at.matches("dialog:modal"));
  const hasDialog = lineage.some((at) => !at.parentElement && at.parentNode.querySelector("dialog:modal"));
  if (hasDialog && !isInDialog) return "lies behind an open dialog";
  const frame = element.ownerDocument.defaultView.frameElement;
  return frame && obstacleTo(frame);
}

export function reveal(element, block = "nearest") {
  element.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
}

export function focus(element) {
  const document = element.ownerDocument;
  const before = element.getRootNode().activeElement;
  element.focus({ preventScroll: true });
  if (document.hasFocus() || before === element || element.getRootNode().activeElement !== element) return;
  // While another program has the keyboard, the browser moves the focus and tells nobody.
  if (before) tellOfFocus(before, "blur", "focusout");
  tellOfFocus(element, "focus", "focusin");
}

function tellOfFocus(element, type, bubblingType) {
  fire(element, "FocusEvent", type, { bubbles: false });
  fire(element, "FocusEvent", bubblingType);
}

export function pointAndClick(element) {
  reveal(element);
  const { x, y, width, height } = element.getBoundingClientRect();
  const at = { clientX: x + width / 2, clientY: y + height / 2, pointerId: 1, pointerType: "mouse", isPrimary: true };
  const pointer = (type, more) => fire(element, "PointerEvent", type, { ...at, ...more });
  const mouse = (type, more) => fire(element, "MouseEvent", type, { ...at, ...more });

  pointer("pointerover");
  pointer("pointerenter", { bubbles: false });
  mouse("mouseover");
  mouse("mouseenter", { bubbles: false });
  pointer("pointermove");
  mouse("mousemove");
  // To cancel `pointerdown` is to do without the mouse's events, and to cancel `mousedown` keeps the focus where it is.
  const wantsMouse = pointer("pointerdown", { buttons: 1 });
  if (!wantsMouse || mouse("mousedown", { buttons: 1, detail: 1 })) focus(element);
  pointer("pointerup");
  if (wantsMouse) mouse("mouseup", { detail: 1 });
  pointer("click", { detail: 1 });
}

/** Gives `false` if the page has taken the key for itself. */
export function pressEnter(element) {
  const key = { key: "Enter", code: "Enter", keyCode: 13, which: 13 };
  const isFree =
    fire(element, "KeyboardEvent", "keydown", key) &&
    fire(element, "KeyboardEvent", "keypress", { ...key, charCode: 13 });
  fire(element, "KeyboardEvent", "keyup", key);
  return isFree;
}
