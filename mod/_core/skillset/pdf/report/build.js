import { breathe, createPaper } from "../paper.js";
import { imageStrips } from "./image.js";
import { paginate } from "./paginate.js";
import { createPen } from "./pen.js";
import { parseReport } from "./schema.js";
import { tableStrips } from "./table.js";
import { codeStrips, headingStrips, listStrips, paragraphStrips, STYLES } from "./text.js";

const MAX_PAGES = 1000;

const LAYOUTS = {
  paragraph: (pen, { text }, { area }) => paragraphStrips(pen, text, STYLES.body, area),
  heading: (pen, { text }, { area }) => headingStrips(pen, text, STYLES.heading, area),
  list: (pen, block, { area }) => listStrips(pen, block, area),
  table: (pen, block, { area }) => tableStrips(pen, block, area),
  code: (pen, block, { area }) => codeStrips(pen, block, area),
  image: imageStrips,
};

export async function buildReport(given) {
  const report = parseReport(given);
  const hasCode = report.sections.some(({ blocks }) => blocks.some(({ type }) => type === "code"));
  const paper = await createPaper(report, ["regular", "bold", ...(hasCode ? ["mono"] : [])]);
  const pages = paginate(await layOut(report, paper), paper.area.height);
  if (pages.length > MAX_PAGES) {
    throw new RangeError(`The report would have ${pages.length} pages, and the limit is ${MAX_PAGES}. Split it.`);
  }
  for (const [index, page] of pages.entries()) {
    if (index > 0) paper.doc.addPage();
    for (const { strip, y } of page) strip.draw(paper.area.top + y);
    await breathe();
  }
  return paper.toBlob();
}

async function layOut({ title, subtitle, sections }, paper) {
  const pen = createPen(paper);
  const parts = [paragraphStrips(pen, title, STYLES.title, paper.area)];
  if (subtitle) parts.push(paragraphStrips(pen, subtitle, STYLES.subtitle, paper.area));

  for (const [number, { heading, newPage, blocks }] of sections.entries()) {
    const own = heading ? [headingStrips(pen, heading, STYLES.section, paper.area)] : [];
    for (const [index, block] of blocks.entries()) {
      own.push(await LAYOUTS[block.type](pen, block, paper, `report.sections[${number}].blocks[${index}]`));
    }
    const strips = own.flat();
    if (strips.length > 0) strips[0].newPage = newPage;
    parts.push(strips);
  }
  return parts.flat();
}
