import { KINDS } from "./controls.js";

/** Stands for the bracket of a true ref until the end, so that a page's text cannot pass for one. */
const REF_MARK = "\0";
const LOOKALIKE = new RegExp(`\\[(?=(?:${KINDS.join("|")}) \\d+\\])`, "g");

/** Joins pieces into lines. A gap is written only once something follows it, so there are no empty lines. */
export function createWriter() {
  const pieces = [];
  let gap = "";
  let prefix = "";
  let oneLineDepth = 0;

  function put(piece) {
    pieces.push((pieces.length > 0 ? gap : "") + prefix + piece);
    gap = "";
    prefix = "";
  }

  function space() {
    gap ||= " ";
  }

  function endLine() {
    if (oneLineDepth > 0) space();
    else gap = "\n";
  }

  /** A piece whose white space is kept. */
  function verbatim(text) {
    if (text) put(text.replaceAll(REF_MARK, ""));
  }

  return {
    space,
    endLine,
    verbatim,

    /** Grows with each piece. */
    get count() {
      return pieces.length;
    },

    text(text) {
      const collapsed = text.replace(/\s+/g, " ");
      if (collapsed.startsWith(" ")) space();
      verbatim(collapsed.trim());
      if (collapsed.endsWith(" ")) space();
    },

    /** A piece with a space on either side. */
    word(text) {
      space();
      verbatim(text);
      space();
    },

    ref(kind, number) {
      space();
      put(`${REF_MARK}${kind} ${number}]`);
      space();
    },

    /** Puts `marker` before the first thing that `write` writes, if it writes any. */
    marked(marker, write) {
      const outer = prefix;
      const count = pieces.length;
      prefix += marker;
      write();
      if (pieces.length === count) prefix = outer;
    },

    onOneLine(write) {
      oneLineDepth += 1;
      write();
      oneLineDepth -= 1;
    },

    finish: () => pieces.join("").replace(LOOKALIKE, "\\[").replaceAll(REF_MARK, "["),
  };
}
