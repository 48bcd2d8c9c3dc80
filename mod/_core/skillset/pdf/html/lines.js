import { isRightToLeft } from "../direction.js";

const words = new Intl.Segmenter(undefined, { granularity: "word" });
const graphemes = new Intl.Segmenter(undefined, { granularity: "grapheme" });

/** Every shown stretch of text that lies on one line: `{text, left, right, top, bottom, size, rightToLeft}`. */
export function findLines(page) {
  const walker = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT);
  const lines = [];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.data !== "" && isShown(node.parentElement)) for (const line of linesOf(node)) lines.push(line);
  }
  return lines;
}

function isShown(element) {
  if (getComputedStyle(element).display === "contents") return isShown(element.parentElement);
  return element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
}

function linesOf(node) {
  const range = node.ownerDocument.createRange();
  const lines = [];

  function add(text, index, finer) {
    range.setStart(node, index);
    range.setEnd(node, index + text.length);
    const boxes = [...range.getClientRects()].filter(({ width }) => width > 0);
    if (boxes.length === 0) return;
    if (finer.length > 0 && !boxes.every((box) => isOnLine(box, boxes[0]))) {
      for (const part of finer[0].segment(text)) add(part.segment, index + part.index, finer.slice(1));
      return;
    }
    const { top, bottom } = boxes[0];
    if (!lines.at(-1) || !isOnLine(boxes[0], lines.at(-1))) {
      lines.push({ text: "", top, bottom, left: Infinity, right: -Infinity });
    }
    const line = lines.at(-1);
    line.text += text;
    line.left = Math.min(line.left, ...boxes.map((box) => box.left));
    line.right = Math.max(line.right, ...boxes.map((box) => box.right));
  }
  add(node.data, 0, [words, graphemes]);

  const style = getComputedStyle(node.parentElement);
  return lines.map((line) => {
    // Tightly set lines overlap, and would leave no place to break between them.
    const excess = Math.max(0, line.bottom - line.top - Number.parseFloat(style.lineHeight)) || 0;
    return {
      ...line,
      text: line.text.replace(/[ \t\r\n]+/g, " "),
      top: line.top + excess / 2,
      bottom: line.bottom - excess / 2,
      size: Number.parseFloat(style.fontSize),
      rightToLeft: style.direction === "rtl" || isRightToLeft(line.text),
    };
  });
}

const isOnLine = (box, line) => Math.abs(box.top - line.top) < 1;
