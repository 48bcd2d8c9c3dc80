import * as z from "zod";
import { paperFields, parse } from "../fields.js";
import { createPaper } from "../paper.js";
import { cutPages, findConstraints } from "./breaks.js";
import { openFrame } from "./frame.js";
import { findLines } from "./lines.js";
import { createPainter } from "./painter.js";

const POINTS_PER_PIXEL = 0.75;
const MAX_PAGES = 200;

const schema = z.strictObject({
  html: z.string().regex(/\S/, "must not be empty"),
  css: z.string().default(""),
  title: z.string().optional(),
  ...paperFields,
});

export async function buildFromHtml(given) {
  const source = parse(schema, given, "source");
  const paper = await createPaper(source, ["regular"]);
  const { doc, area } = paper;
  const frame = await openFrame(source, area.width / POINTS_PER_PIXEL, area.height / POINTS_PER_PIXEL);
  try {
    const page = frame.contentDocument;
    checkLength(Math.ceil(page.documentElement.scrollHeight / frame.clientHeight));
    const lines = findLines(page);
    const pages = cutPages(findConstraints(page, lines), frame.clientHeight);
    checkLength(pages.length);

    const paint = createPainter(frame, area);
    const ratio = area.width / frame.clientWidth;
    for (const [index, spans] of pages.entries()) {
      if (index > 0) doc.addPage();
      const picture = (await paint(spans)).toDataURL("image/jpeg", 0.9);
      doc.addImage(picture, "JPEG", area.left, area.top, area.width, frame.clientHeight * ratio, `page ${index}`);
      writeText(paper, lines, spans, ratio, pages[index + 1]?.at(-1).top);
    }
    return paper.toBlob();
  } finally {
    frame.remove();
  }
}

function checkLength(pages) {
  if (pages > MAX_PAGES)
    throw new RangeError(`The HTML needs ${pages} pages, and the limit is ${MAX_PAGES}. Split it.`);
}

/** Puts each line's text where its picture is. One that the next page shows again, from `nextTop`, is left to that. */
function writeText({ area, writeHidden }, lines, spans, ratio, nextTop = Infinity) {
  let y = 0;
  for (const span of spans) {
    for (const { text, left, right, top, bottom, size, rightToLeft } of lines) {
      const middle = (top + bottom) / 2;
      if (middle < span.top || middle >= Math.min(span.bottom, nextTop)) continue;
      const baseline = area.top + (y + middle - span.top + size * 0.35) * ratio;
      const [x, width] = [area.left + left * ratio, (right - left) * ratio];
      writeHidden(text, { x, baseline, width, size: size * ratio, rightToLeft });
    }
    y += span.bottom - span.top;
  }
}
