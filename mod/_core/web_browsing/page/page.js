// The entry of this folder, whose files use only the document that they are given, and so run in any page.
import { choose, typeInto } from "./fields.js";
import { clickAndReport, submitFrom } from "./forms.js";
import { obstacleTo } from "./gestures.js";
import { readDom, readText, wholeText } from "./read.js";
import { scrollAround } from "./scroll.js";

export { createRefs } from "./refs.js";

/** Reads and acts on `document`. To wait for a navigation that an action causes is the caller's job. */
export function pageOf(document, refs) {
  const refuser = (ref) => (reason) => {
    throw new Error(`Ref ${ref} ${reason}.`);
  };

  function usable(ref) {
    const element = refs.elementOf(ref, document);
    const obstacle = obstacleTo(element);
    if (obstacle) refuser(ref)(obstacle);
    return element;
  }

  return {
    read: (options) => readText(document, refs, options),
    dom: (target, options) => readDom(document, refs, target, options),
    shows: (text) => wholeText(document, refs).includes(text),

    click: (ref) => clickAndReport(usable(ref), refs),
    submit: (ref) => submitFrom(usable(ref), refs, refuser(ref)),
    type: (ref, text, options = {}) => typeInto(usable(ref), asText(text), options, refuser(ref)),
    select: (ref, choices) => choose(usable(ref), [choices].flat().map(asText), refuser(ref)),

    scroll(ref, options = {}) {
      const element = ref === null || ref === undefined ? undefined : refs.elementOf(ref, document);
      return scrollAround(document, element, options);
    },
  };
}

function asText(value) {
  if (typeof value !== "string" && typeof value !== "number") throw new Error("Give the text as a string.");
  return String(value);
}
