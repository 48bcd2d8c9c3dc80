// Chooses where a laid-out document is cut into pages. A span is `{top, bottom}`, in pixels from its start.

const FORCED = /^(page|left|right|recto|verso|always)$/;
const AVOIDED = /^avoid(-page)?$/;
const SLACK = 0.75;

/** Reads what the document asks of its page breaks. */
export function findConstraints(page, lines) {
  const boxes = [...page.body.querySelectorAll("*")]
    .filter((element) => !element.ownerSVGElement && element.checkVisibility())
    .map((element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return { element, top, bottom, style: getComputedStyle(element) };
    });
  const pictures = boxes.filter(({ element }) => element.matches("img, svg, math, input, select, textarea"));
  const painted = boxes.filter(
    ({ style }) => style.backgroundColor !== "rgba(0, 0, 0, 0)" || style.backgroundImage !== "none",
  );
  const atoms = [...lines, ...pictures].sort((a, b) => a.top - b.top);
  const joinedAt = (y) => atoms.find(({ top }) => top >= y - SLACK)?.bottom ?? y;

  const kept = [];
  const forced = [];
  const heads = [];
  for (const { element, top, bottom, style } of boxes) {
    const isHead = style.display === "table-header-group";
    if (isHead) heads.push({ top, bottom, until: element.parentElement.getBoundingClientRect().bottom });
    if (isHead || AVOIDED.test(style.breakInside)) kept.push({ top, bottom });
    if (isHead || AVOIDED.test(style.breakAfter)) kept.push({ top, bottom: joinedAt(bottom) });
    if (AVOIDED.test(style.breakBefore)) {
      kept.push({ top: atoms.findLast((atom) => atom.bottom <= top + SLACK)?.top ?? top, bottom: joinedAt(top) });
    }
    if (FORCED.test(style.breakBefore)) forced.push(top);
    if (FORCED.test(style.breakAfter)) forced.push(bottom);
  }
  const content = [...atoms, ...painted];
  // Margins at the end are worth no page, but a last border is worth its pixels.
  const lastInk = Math.min(lowestOf(content), page.documentElement.scrollHeight);
  const end = Math.max(lowestOf(boxes), lastInk);
  return { atoms, kept, heads, content, forced: forced.sort((a, b) => a - b), lastInk, end };
}

/** Gives the pages, each as the spans that it shows: perhaps table heads again, and then its own. */
export function cutPages({ atoms, kept, heads, content, forced, lastInk, end }, pageHeight) {
  const pages = [];
  let top = 0;
  do {
    const repeated = headsAt(top, heads, pageHeight);
    const room = pageHeight - heightOf(repeated);
    const limit = Math.floor(top + room);
    const hasContentBefore = (y) => content.some((each) => each.top >= top - SLACK && each.top < y - SLACK);
    const wanted = forced.find((y) => y > top + SLACK && y <= limit && y < lastInk - SLACK && hasContentBefore(y));

    const fitting = (spans) =>
      spans.filter((span) => span.bottom > top && span.top < limit && heightOf([span]) <= room);
    const solid = fitting(atoms);
    const whole = wanted ?? (end <= limit ? end : undefined);
    const bottom = whole ?? freePlace([...solid, ...fitting(kept)], top, limit) ?? freePlace(solid, top, limit);
    pages.push([...repeated, { top, bottom: Math.min(limit, Math.round(bottom ?? limit)) }]);
    if (bottom !== undefined) top = Math.min(limit, Math.round(bottom));
    else top = restart(solid, top, limit);
  } while (top < lastInk - SLACK);
  return pages;
}

const lowestOf = (spans) => spans.reduce((lowest, { bottom }) => Math.max(lowest, bottom), 0);
const heightOf = (spans) => spans.reduce((total, { top, bottom }) => total + bottom - top, 0);
const crosses = (span, y) => span.top < y - SLACK && span.bottom > y + SLACK;

/** The heads of the tables that go on at `y`, unless they would crowd out their rows. */
function headsAt(y, heads, pageHeight) {
  const open = heads.filter(({ bottom, until }) => bottom <= y + SLACK && y < until - 2);
  const spans = open.map(({ top, bottom }) => ({ top: Math.floor(top), bottom: Math.round(bottom) }));
  // The heads of tables side by side are one span.
  const distinct = spans.filter((span, index) => !spans.slice(0, index).some(({ bottom }) => bottom > span.top));
  return heightOf(distinct) <= pageHeight / 3 ? distinct : [];
}

/** The lowest place down to `limit` that cuts no span, if there is one on this page. */
function freePlace(spans, top, limit) {
  let y = limit;
  while (y > top + 1) {
    const cut = spans.find((span) => crosses(span, y));
    if (!cut) return y;
    y = cut.top;
  }
  return undefined;
}

/** Columns whose lines never end together have no free place. The next page shows the cut lines again, whole. */
function restart(spans, top, limit) {
  const starts = spans.filter((span) => crosses(span, limit) && span.top > top + 1).map((span) => span.top);
  return Math.floor(Math.min(limit, ...starts));
}
