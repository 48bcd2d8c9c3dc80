// Text that can be selected, searched and read aloud, under a picture of it. It is given both as /ActualText and through
// its font's /ToUnicode, since some readers, Firefox's among them, know only the second.
import { inVisualOrder } from "./direction.js";

const GLYPH_WIDTH = 0.5;
// A joiner shares a code with what follows it, since pdf.js drops one that stands alone.
const CHARACTER = /\p{Cf}*./gsu;

const hex = (number) => number.toString(16).padStart(4, "0");
const utf16 = (text) => text.replace(/./gs, (unit) => hex(unit.charCodeAt(0)));

/** Gives a function that writes one line. `outlines` is a font that jsPDF has parsed, to take a blank glyph from. */
export function createHiddenText(doc, outlines) {
  const codes = new Map();
  // jsPDF cannot be given a font of this kind, so it takes the place of a standard one that no report uses.
  const slot = doc.setFont("symbol", "normal").getFont();
  doc.internal.events.subscribe("putFont", (writer) => {
    if (writer.font === slot) putFont(writer, codes, outlines);
  });

  function encode(text) {
    return text.match(CHARACTER).map((character) => {
      if (!codes.has(character)) codes.set(character, codes.size + 1);
      return hex(codes.get(character));
    });
  }

  return function writeHidden(text, { x, baseline, width, size, rightToLeft }) {
    // Only this tells jsPDF that the font is used.
    if (codes.size === 0) doc.setFont("symbol", "normal").text(" ", 0, 0);
    const visual = inVisualOrder(text, rightToLeft);
    const glyphs = encode(visual);
    const stretch = Math.max(1, (100 * width) / (glyphs.length * size * GLYPH_WIDTH));
    const y = doc.internal.pageSize.getHeight() - baseline;
    const show = `<${glyphs.join("")}> Tj`;
    // Poppler turns right-to-left /ActualText backwards, so there the font alone speaks.
    const span = visual === text ? `/Span <</ActualText <feff${utf16(text)}>>> BDC ${show} EMC` : show;
    const start = `/${slot.id} ${size.toFixed(2)} Tf 3 Tr ${stretch.toFixed(2)} Tz ${x.toFixed(2)} ${y.toFixed(2)} Td`;
    doc.internal.write(["q BT", start, span, "ET Q"].join("\n"));
  };
}

/** A font whose every code shows a blank, and stands for one character. */
function putFont({ font, out, newObject, putStream }, codes, outlines) {
  function putObject(write) {
    const id = newObject();
    write(id);
    out("endobj");
    return id;
  }
  const stream = (data, more) => `${putObject((objectId) => putStream({ data, objectId, ...more }))} 0 R`;
  const dictionary = (...entries) => putObject(() => out(`<<${entries.join("\n")}>>`));
  const binary = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");

  const blank = outlines.characterToGlyph(32);
  const file = stream(binary(outlines.subset.encode([0, blank], 1)), { addLength1: true });
  const glyphMap = stream(binary([blank >> 8, blank & 255]).repeat(codes.size + 1));
  const toUnicode = stream(characterMap(codes));
  const descriptor = dictionary(
    `/Type /FontDescriptor /FontName /Hidden /FontFile2 ${file} /Flags 4 /FontBBox [0 -240 500 930]`,
    "/ItalicAngle 0 /Ascent 930 /Descent -240 /CapHeight 730 /StemV 80",
  );
  const glyphs = dictionary(
    `/Type /Font /Subtype /CIDFontType2 /BaseFont /Hidden /FontDescriptor ${descriptor} 0 R /DW ${GLYPH_WIDTH * 1000}`,
    `/CIDToGIDMap ${glyphMap} /CIDSystemInfo <</Registry (Adobe) /Ordering (Identity) /Supplement 0>>`,
  );
  font.objectNumber = dictionary(
    "/Type /Font /Subtype /Type0 /BaseFont /Hidden /Encoding /Identity-H",
    `/DescendantFonts [${glyphs} 0 R] /ToUnicode ${toUnicode}`,
  );
  font.isAlreadyPutted = true;
}

function characterMap(codes) {
  const entries = [...codes].map(([text, code]) => `<${hex(code)}> <${utf16(text)}>`);
  const blocks = [];
  while (entries.length > 0) {
    // The format allows 100 to a block.
    const block = entries.splice(0, 100);
    blocks.push(`${block.length} beginbfchar`, ...block, "endbfchar");
  }
  return [
    "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
    "/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def",
    "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
    "1 begincodespacerange <0000> <ffff> endcodespacerange",
    ...blocks,
    "endcmap CMapName currentdict /CMap defineresource pop end end",
  ].join("\n");
}
