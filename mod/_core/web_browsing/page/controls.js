// Which elements get a ref, and what is said of each.
import { squeezed } from "./names.js";
import { isShown } from "./tree.js";

const MAX_OPTIONS = 30;

const BY_TAG = new Map(Object.entries({ button: "button", select: "select", summary: "button", textarea: "textarea" }));
const BY_INPUT_TYPE = new Map([
  ...["button", "image", "reset", "submit"].map((type) => [type, "button"]),
  ...["checkbox", "radio"].map((type) => [type, type]),
]);
const ROLES = "button checkbox combobox link menuitem option radio slider spinbutton switch tab treeitem".split(" ");
const BY_ROLE = new Map([
  ...ROLES.map((role) => [role, role]),
  ["menuitemcheckbox", "checkbox"],
  ["menuitemradio", "radio"],
]);

export const KINDS = [...ROLES, "clickable", "editor", "input", "scrollable", "select", "textarea"];

export const isField = (element) => element.matches("input, select, textarea");

/** A password stays one while its page shows it as text. */
export const isPassword = (element) => element.matches("input:is([type=password i], [autocomplete*=password i])");

export const isDisabled = (element) => element.matches(":disabled, [aria-disabled=true]");

/** The word in an element's ref, or `undefined` if it is no control. */
export function kindOf(element) {
  if (element.localName === "input") return BY_INPUT_TYPE.get(element.type) ?? "input";
  if (element.localName === "label") return hiddenBoxOf(element)?.type;
  if (isField(element)) return BY_TAG.get(element.localName);
  if (element.isContentEditable && !element.parentElement?.isContentEditable) return "editor";
  const kind = BY_ROLE.get(element.getAttribute("role")) ?? BY_TAG.get(element.localName);
  return kind ?? (element.matches("a:any-link") ? "link" : undefined);
}

/** A styled checkbox is often a hidden one, which a person works through its label. */
export function hiddenBoxOf(element) {
  const control = element.localName === "label" && element.control;
  return control && ["checkbox", "radio"].includes(control.type) && !isShown(control) ? control : undefined;
}

/** The caption of an `<input>` that is a button. */
export function captionOf(element) {
  if (element.localName !== "input" || kindOf(element) !== "button") return "";
  return squeezed(element.alt || element.value) || (element.type === "reset" ? "Reset" : "Submit");
}

/** What follows the name, such as `= "a@b" (email, required)`. */
export function detailsOf(element, kind) {
  const value = shownValue(element, kind);
  const states = statesOf(element, kind).filter(Boolean);
  return [
    value !== undefined && `= ${JSON.stringify(value)}`,
    states.length > 0 && `(${states.join(", ")})`,
    kind === "select" && optionsOf(element),
  ]
    .filter(Boolean)
    .join(" ");
}

function shownValue(element, kind) {
  if (isPassword(element)) return undefined;
  if (kind === "input" || kind === "textarea") return element.value;
  // biome-ignore lint/performance/useDomNodeTextContent: it keeps the line ends, and leaves out what is hidden
  if (kind === "editor") return element.innerText.trim();
  if (kind !== "select") return element.ariaValueText ?? element.ariaValueNow ?? undefined;
  const labels = Array.from(element.selectedOptions, (option) => option.label);
  return element.multiple ? labels : (labels[0] ?? "");
}

function statesOf(element, kind) {
  const isExpanded = element.localName === "summary" ? String(element.parentElement?.open) : element.ariaExpanded;
  return [
    kind === "input" && element.type !== "text" && element.type,
    isPassword(element) && (element.value ? "filled" : "empty"),
    ["checkbox", "radio", "switch"].includes(kind) && checkedState(element),
    { true: "expanded", false: "collapsed" }[isExpanded],
    element.ariaPressed === "true" && "pressed",
    element.ariaSelected === "true" && "selected",
    element.matches(":required, [aria-required=true]") && "required",
    element.matches(":user-invalid, [aria-invalid=true]") && "invalid",
    element.readOnly === true && "read-only",
    isDisabled(element) && "disabled",
  ];
}

function checkedState(element) {
  if (element.indeterminate || element.ariaChecked === "mixed") return "mixed";
  const isChecked = element.localName === "input" ? element.checked : element.ariaChecked === "true";
  return isChecked ? "checked" : "unchecked";
}

export function optionsOf(select) {
  const options = [...select.options].filter((option) => !option.hidden);
  const listed = options
    .slice(0, MAX_OPTIONS)
    .map((option) => JSON.stringify(option.label) + (isDisabled(option) ? " (disabled)" : ""));
  const more = options.length > MAX_OPTIONS ? `, and ${options.length - MAX_OPTIONS} more in its DOM` : "";
  return `options: ${listed.join(", ") || "none"}${more}`;
}
