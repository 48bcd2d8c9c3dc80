import { isRightToLeft } from "../direction.js";

const TAB = 4;
const words = new Intl.Segmenter(undefined, { granularity: "word" });
const graphemes = new Intl.Segmenter(undefined, { granularity: "grapheme" });

// These need no spaces between words. The segmenter knows where their words end.
const UNSPACED =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}\p{Emoji_Presentation}\uFF00-\uFF60]/u;
const NO_BREAK_BEFORE = /^[\s\p{Pe}\p{Pf}.,:;!?%…、。，．：；！？・ー々ๆฯ\u2060]/u;
const NO_BREAK_AFTER = /[\p{Ps}\p{Pi}\u00A0\u202F\u2060]$/u;
const BREAK_AFTER = /([ \u3000\u200B]|[\p{L}\p{N}][-–—/])$/u;

/** The stretches of a paragraph between the places where a line may end. */
export function piecesOf(paragraph) {
  const pieces = [];
  let previous;
  for (const { segment } of words.segment(paragraph)) {
    if (previous === undefined || mayBreak(pieces.at(-1).slice(-3), previous, segment)) pieces.push(segment);
    else pieces[pieces.length - 1] += segment;
    previous = segment;
  }
  return pieces;
}

function mayBreak(ending, previous, next) {
  if (ending.endsWith(" ")) return !next.startsWith(" ");
  if (NO_BREAK_BEFORE.test(next) || NO_BREAK_AFTER.test(ending)) return false;
  return BREAK_AFTER.test(ending) || UNSPACED.test(previous) || UNSPACED.test(next);
}

/** Splits at line breaks, and leaves no character that cannot be drawn. */
export function paragraphsOf(text) {
  return text
    .toWellFormed()
    .split(/\r\n|[\n\r\v\f\u0085\u2028\u2029]/)
    .map((line) => line.replace(/([^\t]*)\t/g, (_, before) => before + " ".repeat(TAB - (before.length % TAB))))
    .map((line) => line.replace(/\p{Cc}/gu, "\uFFFD"));
}

/** Gives `[{text, rightToLeft}]`, no line wider than `width` by `measure`. */
export function wrap(text, width, measure) {
  const fits = (line) => measure(line.trimEnd()) <= width;
  return paragraphsOf(text).flatMap((paragraph) => {
    const rightToLeft = isRightToLeft(paragraph);
    return fillLines(paragraph, fits).map((line) => ({ text: line.trimEnd(), rightToLeft }));
  });
}

function fillLines(paragraph, fits) {
  if (fits(paragraph)) return [paragraph];
  const lines = [""];
  for (const piece of piecesOf(paragraph)) {
    const parts = fits(piece) ? [piece] : Array.from(graphemes.segment(piece), ({ segment }) => segment);
    for (const part of parts) {
      if (lines.at(-1) === "" || fits(lines.at(-1) + part)) lines[lines.length - 1] += part;
      else lines.push(part);
    }
  }
  return lines;
}
