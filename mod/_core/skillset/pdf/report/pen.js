// Measures and draws single lines: as PDF text where the font can, and else as the browser's picture of them.
import { createContext } from "../../common/canvas.js";

// jsPDF sets one glyph after another, left to right. That is right only for these scripts, without marks or emoji.
const NEEDS_BROWSER =
  /[^\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Common}]|[\p{M}\p{C}\p{Emoji_Presentation}\u0590-\u08FF\u{10000}-\u{10FFFF}]/u;
const PIXELS_PER_POINT = 4;

/** A style is `{face, size, colour}`. */
export function createPen({ doc, fonts, writeHidden }) {
  const ruler = createContext(1, 1);
  const cssFont = ({ face, size }) => `${size * PIXELS_PER_POINT}px "${fonts[face].family}", sans-serif`;
  let pictures = 0;

  function isInFont(text, { face }) {
    if (NEEDS_BROWSER.test(text)) return false;
    return [...text].every((character) => fonts[face].metadata.characterToGlyph(character.charCodeAt(0)) !== 0);
  }

  function measure(text, style) {
    if (isInFont(text, style)) return fonts[style.face].metadata.widthOfString(text, style.size, 0);
    ruler.font = cssFont(style);
    return ruler.measureText(text).width / PIXELS_PER_POINT;
  }

  /** Draws with the left end at `x`, whichever way the line runs. */
  function draw(text, style, x, baseline, rightToLeft) {
    if (text === "") return;
    if (!rightToLeft && isInFont(text, style)) {
      doc.setFont(fonts[style.face].name).setFontSize(style.size).setTextColor(style.colour).text(text, x, baseline);
      return;
    }
    drawPicture(text, style, x, baseline, rightToLeft);
    writeHidden(text, { x, baseline, width: measure(text, style), size: style.size, rightToLeft });
  }

  function drawPicture(text, style, x, baseline, rightToLeft) {
    const settings = { font: cssFont(style), direction: rightToLeft ? "rtl" : "ltr", textAlign: "left" };
    // By the ink and not the line, or stacked marks would be cut off.
    const ink = Object.assign(ruler, settings).measureText(text);
    const [left, right, above, below] = ["Left", "Right", "Ascent", "Descent"].map(
      (side) => Math.ceil(ink[`actualBoundingBox${side}`]) + 2,
    );
    const context = Object.assign(createContext(left + right, above + below), settings, { fillStyle: style.colour });
    context.fillText(text, left, above);
    const { canvas } = context;
    const [dx, dy, width, height] = [left, above, canvas.width, canvas.height].map((each) => each / PIXELS_PER_POINT);
    // Without a name, jsPDF tells pictures apart by a short hash, and could show one line for another.
    doc.addImage(canvas.toDataURL(), "PNG", x - dx, baseline - dy, width, height, `line ${pictures++}`, "FAST");
  }

  function fill(colour, x, y, width, height) {
    doc.setFillColor(colour).rect(x, y, width, height, "F");
  }

  return { measure, draw, fill };
}
