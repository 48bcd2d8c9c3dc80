import { loadJsPdf } from "../common/libraries.js";
import { loadFont } from "./fonts.js";
import { createHiddenText } from "./hidden-text.js";

const FOOT = 28;

/** An empty PDF with the given font faces. `area` is where content may go, in points from the top left corner. */
export async function createPaper({ title, pageSize, landscape, margin, pageNumbers }, faces) {
  const [{ jsPDF }, ...loaded] = await Promise.all([loadJsPdf(), ...faces.map(loadFont)]);
  const orientation = landscape ? "landscape" : "portrait";
  const doc = new jsPDF({ unit: "pt", format: pageSize, orientation, compress: true, putOnlyUsedFonts: true });
  const fonts = Object.fromEntries(loaded.map((font) => [font.face, addFont(doc, font)]));
  if (title && !hasReturnByte(title)) doc.setDocumentProperties({ title });

  const [width, height] = [doc.internal.pageSize.getWidth(), doc.internal.pageSize.getHeight()];
  const foot = pageNumbers ? Math.max(margin, FOOT) : margin;
  const area = { left: margin, top: margin, width: width - 2 * margin, height: height - margin - foot };

  function numberPages() {
    const count = doc.getNumberOfPages();
    for (let page = 1; page <= count; page++) {
      doc.setPage(page).setFont(fonts.regular.name).setFontSize(8).setTextColor("#59636e");
      doc.text(`${page} / ${count}`, width / 2, height - foot / 2 + 3, { align: "center" });
    }
  }

  function toBlob() {
    if (pageNumbers) numberPages();
    // jsPDF notes a glyph each time that it is used, and goes through them all.
    for (const { metadata } of Object.values(fonts)) metadata.glyIdsUsed = [...new Set(metadata.glyIdsUsed)];
    const blob = doc.output("blob");
    if (!blob) throw new Error("The PDF could not be written. It may be too large for the browser's memory.");
    return blob;
  }

  return { doc, fonts, area, toBlob, writeHidden: createHiddenText(doc, fonts.regular.metadata) };
}

function addFont(doc, { name, family, base64 }) {
  doc.addFileToVFS(`${name}.ttf`, base64);
  doc.addFont(`${name}.ttf`, name, "normal");
  return { name, family, metadata: doc.setFont(name, "normal").getFont().metadata };
}

/** jsPDF leaves the byte 13 unescaped in a property, and a viewer would show another letter for `č` in its title bar. */
function hasReturnByte(text) {
  return text.split("").some((unit) => unit.charCodeAt(0) % 256 === 13 || unit.charCodeAt(0) >> 8 === 13);
}

/** Lets the page paint and take input between the pages of a long document. Unlike a timer, a hidden tab does not slow it. */
export function breathe() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}
