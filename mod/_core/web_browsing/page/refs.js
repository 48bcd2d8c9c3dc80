/**
 * The numbers of one window's elements. Where the set cannot outlive a document,
 * start the next one at this one's `next`, so that no number comes twice.
 */
export function createRefs(first = 1) {
  const numbers = new WeakMap();
  const elements = new Map();
  const forgetting = new FinalizationRegistry((ref) => elements.delete(ref));
  let next = first;

  return {
    get next() {
      return next;
    },

    refOf(element) {
      if (!numbers.has(element)) {
        numbers.set(element, next);
        elements.set(next, new WeakRef(element));
        forgetting.register(element, next);
        next += 1;
      }
      return numbers.get(element);
    },

    elementOf(ref, document) {
      const number = typeof ref === "string" ? Number(ref) : ref;
      if (!Number.isInteger(number) || number < 1 || number >= next) {
        throw new Error(`There is no ref ${JSON.stringify(ref)}. A ref is a number from this window's page text.`);
      }
      const element = elements.get(number)?.deref();
      if (!liesIn(element, document)) {
        throw new Error(`Ref ${number} is stale: its element is gone, or the page has changed. Read the page again.`);
      }
      return element;
    },
  };
}

/** An element stays connected to a document that has been left, so each frame on the way up is asked too. */
function liesIn(element, document) {
  if (!element?.isConnected) return false;
  const own = element.ownerDocument;
  if (own === document) return true;
  const frame = own.defaultView?.frameElement;
  return frame?.contentDocument === own && liesIn(frame, document);
}
