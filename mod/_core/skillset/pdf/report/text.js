// A report is laid out as strips across the page: `{height, draw(y), gap, keepWithNext, head, newPage}`.
import { isRightToLeft } from "../direction.js";
import { wrap } from "./wrap.js";

const INK = "#1f2328";
const MUTED = "#59636e";
export const SHADE = "#f0f2f5";
export const RULE = "#c8cfd6";

export const STYLES = {
  title: { face: "bold", size: 22, leading: 29, colour: INK, gap: 0 },
  subtitle: { face: "regular", size: 12, leading: 18, colour: MUTED, gap: 2 },
  section: { face: "bold", size: 14, leading: 20, colour: INK, gap: 20 },
  heading: { face: "bold", size: 11, leading: 16, colour: INK, gap: 13 },
  body: { face: "regular", size: 10, leading: 15.5, colour: INK, gap: 8 },
  caption: { face: "regular", size: 8.5, leading: 13, colour: MUTED, gap: 4 },
  code: { face: "mono", size: 8.5, leading: 13, colour: INK, gap: 8 },
  cell: { face: "regular", size: 9, leading: 13.5, colour: INK, gap: 10 },
  head: { face: "bold", size: 9, leading: 13.5, colour: INK, gap: 10 },
};

/** A strip for each line of a text, in a column. Without `align`, a line starts at the side that it is read from. */
export function lineStrips(pen, text, style, { left, width }, align) {
  return wrap(text, width, (line) => pen.measure(line, style)).map(({ text: line, rightToLeft }) => ({
    height: style.leading,
    draw(y) {
      const share = { left: 0, center: 0.5, right: 1 }[align ?? (rightToLeft ? "right" : "left")];
      const x = share === 0 ? left : left + share * (width - pen.measure(line, style));
      pen.draw(line, style, x, y + style.leading / 2 + style.size * 0.35, rightToLeft);
    },
  }));
}

/** The same, set off from what is above, and with neither the first nor the last line alone on a page. */
export function paragraphStrips(pen, text, style, column, align) {
  return lineStrips(pen, text, style, column, align).map((strip, index, { length }) => ({
    ...strip,
    gap: index === 0 ? style.gap : 0,
    keepWithNext: length > 1 && (index === 0 || index === length - 2),
  }));
}

export function headingStrips(pen, text, style, column) {
  return paragraphStrips(pen, text, style, column).map((strip) => ({ ...strip, keepWithNext: true }));
}

export function listStrips(pen, { items, ordered }, { left, width }) {
  const style = STYLES.body;
  const markerOf = (index) => (ordered ? `${index + 1}.` : "•");
  const indent = pen.measure(markerOf(items.length - 1), style) + 10;
  return items.flatMap((item, index) => {
    const rightToLeft = isRightToLeft(item);
    const column = { left: rightToLeft ? left : left + indent, width: width - indent };
    const margin = { left: rightToLeft ? left + width - indent + 6 : left, width: indent - 6 };
    const [first, ...rest] = paragraphStrips(pen, item, style, column);
    const [marker] = lineStrips(pen, markerOf(index), style, margin, rightToLeft ? "left" : "right");
    function draw(y) {
      marker.draw(y);
      first.draw(y);
    }
    return [{ ...first, gap: index === 0 ? style.gap : 2, draw }, ...rest];
  });
}

export function codeStrips(pen, { text }, { left, width }) {
  const padding = 6;
  const column = { left: left + padding, width: width - 2 * padding };
  const lines = paragraphStrips(pen, text.replace(/\r?\n$/, ""), STYLES.code, column, "left");
  return lines.map((line, index) => {
    const above = index === 0 ? padding : 0;
    const height = above + line.height + (index === lines.length - 1 ? padding : 0);
    function draw(y) {
      // The overlap hides the seam that a viewer would show between two shades.
      pen.fill(SHADE, left, y, width, height + 0.5);
      line.draw(y + above);
    }
    return { ...line, height, draw };
  });
}
