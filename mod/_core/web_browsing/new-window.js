import { showToast } from "/mod/_core/visual/chrome/toast.js";
import { open } from "./browser.js";

/** Opens a blank window, ready for an address. */
export async function openForPerson() {
  try {
    const { id } = await open();
    const field = document.querySelector(`[data-browser-id="${id}"] .browser-address`);
    field.focus();
    field.select();
  } catch (error) {
    showToast(error.message, { tone: "error" });
  }
}
