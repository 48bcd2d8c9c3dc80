import { isDisabled, kindOf } from "./controls.js";
import { focus, pointAndClick, pressEnter, viewOf } from "./gestures.js";
import { createNames } from "./names.js";

const isSubmitButton = (element) => element.matches("button, input") && ["submit", "image"].includes(element.type);

/** Clicks, and says so if that should have sent a form and did not. */
export function clickAndReport(element, refs) {
  if (isSubmitButton(element) && element.form) reportingInvalid(element.form, refs, () => pointAndClick(element));
  else pointAndClick(element);
}

/** Does what Enter does in a field, or a click on a submit button. */
export function submitFrom(element, refs, refuse) {
  const form = element.form ?? element.closest("form");
  const kind = kindOf(element);
  if (form && isSubmitButton(element)) return clickAndReport(element, refs);
  if (!form) {
    if (!["input", "textarea", "editor"].includes(kind)) refuse("is in no form, and is no field. Use click");
    focus(element);
    return void pressEnter(element);
  }

  const buttons = [...form.getRootNode().querySelectorAll("button, input")].filter(isSubmitButton);
  const button = buttons.find((candidate) => candidate.form === form);
  if (button && isDisabled(button)) refuse("is in a form whose submit button is disabled");
  focus(element);
  reportingInvalid(form, refs, () => {
    if (kind === "input" && !pressEnter(element)) return;
    // Enter clicks the first button, and many pages listen only there.
    if (button) button.click();
    // A field's name can hide a method of its form.
    else viewOf(element).HTMLFormElement.prototype.requestSubmit.call(form);
  });
}

function reportingInvalid(form, refs, send) {
  const root = form.getRootNode();
  const invalid = new Set();
  let isSent = false;
  const noteInvalid = ({ target }) => target.form === form && invalid.add(target);
  const noteSent = () => {
    isSent = true;
  };
  root.addEventListener("invalid", noteInvalid, true);
  root.addEventListener("submit", noteSent, true);
  send();
  root.removeEventListener("invalid", noteInvalid, true);
  root.removeEventListener("submit", noteSent, true);
  if (isSent || invalid.size === 0) return;

  const names = createNames();
  const lines = [...invalid].map((field) => {
    const name = names.given(field) || names.hinted(field);
    return `[${kindOf(field) ?? "input"} ${refs.refOf(field)}] ${name}: ${field.validationMessage}`;
  });
  throw new Error(["The form was not sent.", ...lines].join("\n"));
}
