const heightOf = (strips) => strips.reduce((total, { height, gap = 0 }) => total + gap + height, 0);

/** Runs of strips that belong on one page. */
function groupsOf(strips) {
  const groups = [];
  for (const [index, strip] of strips.entries()) {
    if (strips[index - 1]?.keepWithNext && !strip.newPage) groups.at(-1).push(strip);
    else groups.push([strip]);
  }
  return groups;
}

/** Gives pages of `{strip, y}`, none higher than `pageHeight`. */
export function paginate(strips, pageHeight) {
  const pages = [[]];
  let y = 0;

  // A head that would crowd out its rows is shown once.
  const headOf = ({ head = [] }) => (heightOf(head) <= pageHeight / 3 ? head : []);

  function place(strip) {
    if (y > 0) y += strip.gap ?? 0;
    pages.at(-1).push({ strip, y });
    y += strip.height;
  }

  function turnPage(next) {
    pages.push([]);
    y = 0;
    for (const strip of headOf(next)) place(strip);
  }

  for (const group of groupsOf(strips)) {
    const [first] = group;
    const fitsOnPage = heightOf(headOf(first)) + heightOf(group) <= pageHeight;
    // What must be split anyway starts here, if there is room for more than its heading.
    const needed = fitsOnPage ? heightOf(group) : pageHeight / 2;
    if (y > 0 && (first.newPage || y + needed > pageHeight)) turnPage(first);
    for (const strip of group) {
      if (y > 0 && y + heightOf([strip]) > pageHeight + 0.01) turnPage(strip);
      place(strip);
    }
  }
  return pages;
}
