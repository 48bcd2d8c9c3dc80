/** Opens a `<dialog>` as a modal. The browser keeps focus inside it, closes it on Escape, and returns focus. */
export function openDialog(element) {
  if (!(element instanceof HTMLDialogElement))
    throw new TypeError(`openDialog needs a <dialog> element, and got ${element}.`);
  if (!element.open) element.showModal();
}

export function closeDialog(element) {
  if (element?.open) element.close();
}
