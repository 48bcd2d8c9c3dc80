// Filling in. `refuse(reason)` throws, and is called before anything is changed.
import { isDisabled, kindOf, optionsOf } from "./controls.js";
import { fire, focus, pointAndClick, reveal, viewOf } from "./gestures.js";

const TAKEN_AS_TYPED = ["text", "search", "tel", "password", "email", "url", "textarea"];

export async function typeInto(element, text, { append = false }, refuse) {
  const kind = kindOf(element);
  if (!["input", "textarea", "editor"].includes(kind)) refuse("takes no text. Use click, or select for a select");
  if (element.readOnly) refuse("is read-only");
  const value = append && kind !== "editor" ? element.value + text : text;
  if (kind !== "editor") checkValue(element, value, refuse);

  // A click would open the browser's own picker.
  if (element.type === "color") focus(element);
  else pointAndClick(element);
  if (kind === "editor") await placeCaret(element, append);

  const key = { key: [...text].at(-1) ?? "Backspace" };
  const edit = text ? { inputType: "insertText", data: text } : { inputType: "deleteContentBackward" };
  if (append && !text) return;
  fire(element, "KeyboardEvent", "keydown", key);
  // A rich editor cancels this event, and makes the change itself.
  if (fire(element, "InputEvent", "beforeinput", edit)) {
    if (kind === "editor") element.ownerDocument.execCommand(text ? "insertText" : "delete", false, text);
    else setValue(element, value, edit);
  }
  fire(element, "KeyboardEvent", "keyup", key);
  if (kind !== "editor") fire(element, "Event", "change", { cancelable: false, composed: false });
}

/** The browser holds a script's value to no length, and silently changes one of the wrong form. */
function checkValue(field, value, refuse) {
  if (field.type === "file") refuse("takes a file, which only the person can choose");
  if (TAKEN_AS_TYPED.includes(field.type)) {
    if (field.maxLength >= 0 && value.length > field.maxLength) refuse(`takes at most ${field.maxLength} characters`);
    if (value && value.length < field.minLength) refuse(`takes at least ${field.minLength} characters`);
    return;
  }
  const trial = field.cloneNode();
  trial.value = value;
  const hasFallback = field.type === "range" || field.type === "color";
  const isKept = hasFallback ? trial.value === value.toLowerCase() : trial.value !== "" || value === "";
  if (!isKept) refuse(`is of the type "${field.type}", and does not take ${JSON.stringify(value)}`);
}

/** Through the prototype: a framework that watches the element's own `value` would take the change for its own. */
function setValue(field, value, edit) {
  const { prototype } = viewOf(field)[field.localName === "input" ? "HTMLInputElement" : "HTMLTextAreaElement"];
  Object.getOwnPropertyDescriptor(prototype, "value").set.call(field, value);
  fire(field, "InputEvent", "input", { ...edit, cancelable: false });
}

async function placeCaret(editor, isAtEnd) {
  const selection = editor.ownerDocument.getSelection();
  selection.selectAllChildren(editor);
  if (isAtEnd) selection.collapseToEnd();
  // Editors learn of a selection from an event, which comes in a later task.
  await new Promise((resolve) => setTimeout(resolve));
}

export function choose(select, choices, refuse) {
  if (select.localName !== "select") refuse("is no select. Click it, and then read the page for its options");
  if (!select.multiple && choices.length !== 1) refuse("takes exactly one option");
  const options = [...select.options].filter((option) => !option.hidden);
  const chosen = choices.map((choice) => {
    const option = options.find(({ label }) => label === choice) ?? options.find(({ value }) => value === choice);
    if (!option) refuse(`has no option ${JSON.stringify(choice)}. Its ${optionsOf(select)}`);
    if (isDisabled(option)) refuse(`has disabled its option ${JSON.stringify(choice)}`);
    return option;
  });

  reveal(select);
  focus(select);
  select.selectedIndex = -1;
  for (const option of chosen) option.selected = true;
  fire(select, "Event", "input", { cancelable: false });
  fire(select, "Event", "change", { cancelable: false, composed: false });
}
