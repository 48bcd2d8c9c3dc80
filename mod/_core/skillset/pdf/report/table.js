import { lineStrips, RULE, SHADE, STYLES } from "./text.js";
import { paragraphsOf, piecesOf } from "./wrap.js";

const PADDING = 4;
// A word that is wider than this is split, before it takes the room of other columns.
const LONGEST_WORD = 110;
const SMALLEST_TYPE = 0.55;

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

export function tableStrips(pen, { head, rows, align }, area) {
  const all = [...(head ? [[head, STYLES.head]] : []), ...rows.map((cells) => [cells, STYLES.cell])];
  const needs = measureColumns(pen, all);
  // Many columns get smaller type.
  const zoom = Math.max(SMALLEST_TYPE, Math.min(1, area.width / sum(needs.map(({ least }) => least))));
  const widths = shareWidth(needs, area.width / zoom).map((width) => width * zoom);
  const columns = widths.map((width, index) => ({
    left: area.left + sum(widths.slice(0, index)) + PADDING * zoom,
    width: width - 2 * PADDING * zoom,
    align: align?.[index],
  }));

  const [first, ...rest] = all.map(([cells, style]) => {
    const zoomed = { ...style, size: style.size * zoom, leading: style.leading * zoom };
    const lines = cells.map((text, index) => lineStrips(pen, text, zoomed, columns[index], columns[index].align));
    return rowStrips(pen, lines, area, style === STYLES.head);
  });
  first[0].gap = STYLES.cell.gap;
  if (!head) return [...first, ...rest.flat()];
  first.at(-1).keepWithNext = rows.length > 0;
  return [...first, ...rest.flat().map((strip) => ({ ...strip, head: first }))];
}

/** For each column, the width that splits no ordinary word, and the width that wraps nothing. */
function measureColumns(pen, rows) {
  const needs = rows[0][0].map(() => ({ least: STYLES.cell.size, most: STYLES.cell.size }));
  for (const [cells, style] of rows) {
    for (const [index, need] of needs.entries()) {
      for (const line of paragraphsOf(cells[index])) {
        need.most = Math.max(need.most, pen.measure(line, style));
        for (const word of piecesOf(line)) {
          need.least = Math.max(need.least, Math.min(LONGEST_WORD, pen.measure(word.trimEnd(), style)));
        }
      }
    }
  }
  const padded = (width) => width + 2 * PADDING + 1;
  return needs.map(({ least, most }) => ({ least: padded(least), most: padded(Math.max(least, most)) }));
}

/** Narrow columns get all that they want, and the wide ones share the rest. */
function shareWidth(needs, total) {
  const least = sum(needs.map((need) => need.least));
  const most = sum(needs.map((need) => need.most));
  if (most <= total) return needs.map((need) => (need.most * total) / most);
  const isTight = least > total;
  const widths = needs.map((need) => (isTight ? 0 : need.least));
  const wants = needs.map((need, index) => ({ index, more: isTight ? need.least : need.most - need.least }));
  let spare = total - sum(widths);
  for (const [served, { index, more }] of wants.sort((a, b) => a.more - b.more).entries()) {
    const given = Math.min(more, spare / (wants.length - served));
    widths[index] += given;
    spare -= given;
  }
  return widths;
}

/** A strip for each line of a row. They keep together, unless no page could hold them. */
function rowStrips(pen, cells, { left, width }, isHead) {
  const length = Math.max(...cells.map((lines) => lines.length));
  return Array.from({ length }, (_, index) => {
    const isLast = index === length - 1;
    const above = index === 0 ? PADDING : 0;
    const height = above + cells[0][0].height + (isLast ? PADDING : 0);
    function draw(y) {
      if (isHead) pen.fill(SHADE, left, y, width, height + (isLast ? 0 : 0.5));
      if (isLast) pen.fill(RULE, left, y + height - 0.5, width, 0.5);
      for (const lines of cells) lines[index]?.draw(y + above);
    }
    return { height, draw, keepWithNext: !isLast };
  });
}
