const RTL = String.raw`[[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC\u{10800}-\u{10FFF}\u{1E800}-\u{1EFFF}]--\p{N}]`;
const LTR = String.raw`[\p{L}--${RTL}]`;
const LTR_OR_DIGIT = String.raw`[${LTR}\p{N}]`;

const RTL_LETTER = new RegExp(RTL, "v");
const RTL_RUN = new RegExp(`${RTL}(?:[^${LTR}]*${RTL})?`, "gv");
// Within text that runs right to left: words or a number, which do not, or else one character.
const UNIT = new RegExp(String.raw`${LTR}(?:[^${RTL}]*${LTR_OR_DIGIT})?\p{M}*|\p{N}+(?:[.,:]\p{N}+)*|.`, "gsv");

/** As `dir="auto"` decides: by the first letter. */
export function isRightToLeft(text) {
  return RTL_LETTER.test(text.match(/\p{L}/u)?.[0] ?? "");
}

/** A line from left to right. PDF readers expect it so, and turn it back into the order of reading. */
export function inVisualOrder(line, rightToLeft) {
  const reversed = (run) => run.match(UNIT).reverse().join("");
  return rightToLeft && RTL_LETTER.test(line) ? reversed(line) : line.replace(RTL_RUN, reversed);
}
