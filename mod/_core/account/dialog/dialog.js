// The dialog that says what is about to be done, takes the person's password, and sends the change itself.
import { checkLogin } from "../login.js";
import { request } from "../request.js";
import "./dialog.css";
import { CHANGE, TOKEN } from "./markup.js";

let queue = Promise.resolve();

/** Shows one dialog at a time, and resolves once it has closed and left the page. */
function show(markup, makeScope) {
  async function open() {
    const dialog = Object.assign(document.createElement("dialog"), { className: "account-dialog", innerHTML: markup });
    dialog.setAttribute("aria-labelledby", "account-dialog-title");
    dialog.setAttribute("aria-describedby", "account-dialog-text");
    Alpine.addScopeToNode(dialog, Alpine.reactive(makeScope(dialog)));
    Alpine.mutateDom(() => document.body.append(dialog));
    Alpine.initTree(dialog);
    dialog.showModal();
    await new Promise((resolve) => dialog.addEventListener("close", resolve));
    dialog.remove();
  }
  const shown = queue.then(open);
  queue = shown.catch(() => {});
  return shown;
}

function setUp(input, { name, type = "text", isRequired = false, minLength = 0 }, value) {
  Object.assign(input, { name, type: type === "list" ? "text" : type, required: isRequired, minLength });
  input.autocomplete = type === "password" ? "new-password" : "off";
  if (type === "checkbox") input.checked = value === true;
  else input.value = [value ?? []].flat().join(", ");
}

function read(form, fields) {
  const body = {};
  for (const { name, type, repeats } of [...fields, { name: "password" }]) {
    const { value, checked } = form.elements[name];
    if (repeats && value !== body[repeats])
      throw Object.assign(new Error("The two new passwords differ."), { field: name });
    if (type === "checkbox") body[name] = checked;
    else if (type === "list") body[name] = value.split(/[\s,]+/).filter(Boolean);
    else if (!repeats) body[name] = value;
  }
  return body;
}

/** A value that the person cannot see is never sent, and no password is taken from the caller. */
function assertShown(values, fields) {
  const known = fields.filter(({ type }) => type !== "password").map(({ name }) => name);
  const unknown = Object.keys(values).find((name) => !known.includes(name));
  if (unknown)
    throw new TypeError(`"${unknown}" cannot be given. These can: ${known.join(", ")}. The dialog asks for passwords.`);
}

/**
 * Resolves to the server's answer. `fields` start with `values`, and the title must say what is in `fixed`.
 * If the person closes the dialog, it rejects with the code `cancelled`, or with a refusal that they could not mend.
 */
export async function change(method, path, { title, text = "", verb, fields = [], values = {}, fixed }) {
  assertShown(values, fields);
  let outcome = {
    error: Object.assign(new Error("The person cancelled, and nothing was changed."), { code: "cancelled" }),
  };
  let sending;

  async function send(scope, dialog) {
    const form = dialog.querySelector("form");
    try {
      outcome = { answer: await request(method, path, { ...fixed, ...read(form, fields) }) };
      dialog.close();
    } catch (error) {
      scope.failure = error.message;
      const input = error.field && form.elements[error.field];
      if (input) {
        input.focus();
        input.select();
      } else outcome = { error: Object.assign(error, { wasShown: dialog.open }) };
    }
  }

  await show(CHANGE, (dialog) => ({
    title,
    text,
    verb,
    fields,
    failure: "",
    isBusy: false,
    setUp: (input, field) => setUp(input, field, values[field.name]),
    close: () => dialog.close(),
    async submit() {
      if (this.isBusy) return;
      Object.assign(this, { isBusy: true, failure: "" });
      sending = send(this, dialog);
      await sending;
      this.isBusy = false;
    },
  }));
  // Escape does not take back a change that is on its way.
  await sending;
  if (outcome.error) throw outcome.error;
  // The change may be to the person's own name, rights or login.
  await checkLogin();
  dispatchEvent(new Event("space:accounts-changed"));
  return outcome.answer;
}

export function showToken(token) {
  return show(TOKEN, () => ({
    token,
    copyText: "Copy",
    async copy() {
      this.copyText = await navigator.clipboard.writeText(token).then(
        () => "Copied",
        () => "Copy it by hand",
      );
    },
  }));
}
