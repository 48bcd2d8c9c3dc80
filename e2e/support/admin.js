import { logIn } from "./accounts.js";
import { expect, visit } from "./test.js";

/** Logs a page in, and opens an address within the app. */
export async function openAs(page, app, username, address = "") {
  await logIn(page, app, username);
  await visit(page, app.url + address);
  return page;
}

/** Answers the dialog with this title: fills its `fields`, by label, and gives the password. */
export async function confirm(page, title, password, fields = {}) {
  const dialog = page.getByRole("dialog", { name: title });
  for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label).fill(value);
  await dialog.getByLabel("Your password", { exact: true }).fill(password);
  await page.keyboard.press("Enter");
  await expect(dialog).toBeHidden({ timeout: 20_000 });
}

export function button(within, name) {
  return within.getByRole("button", { name, exact: true });
}

export function rows(page, list) {
  return page.getByRole("list", { name: list }).getByRole("listitem");
}
