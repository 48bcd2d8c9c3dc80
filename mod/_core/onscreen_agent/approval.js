import { overlay } from "./overlay.js";
import { preference } from "./preferences.js";

/** It ends with the tab, so that it is never left on and forgotten. */
const trusts = preference("trust", "sessionStorage");

export const approval = Alpine.reactive({
  /** `{code, question, warning, answer(isAllowed)}`, while a run waits. */
  request: undefined,
  isSkipped: trusts.get() === true,

  skip(isSkipped) {
    this.isSkipped = isSkipped;
    trusts.set(isSkipped);
  },
});

const ABOUT_CODE = { question: "Run this code in the page?", warning: "It can do all that you can do here." };

/** Resolves to whether the person allows `code` to run. */
export async function approve(code, signal, wording = ABOUT_CODE) {
  if (approval.isSkipped) return true;
  const { promise, resolve } = Promise.withResolvers();
  const refuse = () => resolve(false);
  signal.addEventListener("abort", refuse);
  approval.request = { ...wording, code: revealed(code), answer: resolve };
  overlay.needsAnswer = true;

  const isAllowed = await promise;
  signal.removeEventListener("abort", refuse);
  approval.request = undefined;
  overlay.needsAnswer = false;
  return isAllowed;
}

/** Marks that reorder text, and line ends that do not show, could make code look like what it is not. */
function revealed(code) {
  const toEscape = (character) => `\\u{${character.codePointAt(0).toString(16)}}`;
  return code.replace(/[\p{Bidi_Control}\u2028\u2029]|\r(?!\n)/gu, toEscape).replace(/\n(\s*\n){2,}/g, "\n\n");
}
