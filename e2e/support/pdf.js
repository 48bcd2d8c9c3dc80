import zlib from "node:zlib";
import { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";

/** Reads a PDF back. Each page has its `size`, its `items` of text with their places, and its `lines`. */
export async function readPdf(bytes) {
  const pdf = await getDocument({ data: new Uint8Array(bytes), verbosity: 0, stopAtErrors: true }).promise;
  const pages = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const content = await page.getTextContent({ disableNormalization: true });
    const items = content.items
      .filter(({ str }) => str !== "")
      .map(({ str, transform, width }) => ({ text: str, x: transform[4], y: transform[5], width }));
    const byHeight = new Map();
    for (const { text, y } of items) byHeight.set(Math.round(y), (byHeight.get(Math.round(y)) ?? "") + text);
    pages.push({
      size: page.view.slice(2).map(Math.round),
      items,
      lines: [...byHeight.values()].map((line) => line.trim()),
    });
  }
  const { info } = await pdf.getMetadata();
  await pdf.loadingTask.destroy();
  return { title: info.Title, pages, lines: pages.flatMap((page) => page.lines) };
}

function streamsOf(bytes) {
  const found = bytes.toString("latin1").matchAll(/ obj\n<<((?:(?!endobj).)*?)>>\nstream\n(.*?)\nendstream/gs);
  return [...found].map(([, dictionary, data]) => ({ dictionary, data: Buffer.from(data, "latin1") }));
}

/** What is drawn on the pages, as PDF operators. */
export function operatorsOf(bytes) {
  const streams = streamsOf(bytes).filter(({ dictionary }) => !/Image|Length1/.test(dictionary));
  return streams.map(({ data }) => zlib.inflateSync(data).toString("latin1")).join("\n");
}

/** The /ActualText entries, which pdf.js passes over. */
export function actualTexts(bytes) {
  const entries = [...operatorsOf(bytes).matchAll(/\/ActualText <feff(\w*)>/g)];
  return entries.map(([, hex]) => Buffer.from(hex, "hex").swap16().toString("utf16le"));
}

export function jpegsOf(bytes) {
  return streamsOf(bytes)
    .filter(({ dictionary }) => dictionary.includes("DCTDecode"))
    .map(({ data }) => data);
}
