// From stored positions, which lie on an endless plane, to boxes that start at 0 and do not overlap.
export const COLUMNS = 18;
export const MAX_SPAN = 48;
const DEFAULT_SIZE = { w: 6, h: 4 };
/** An empty band that is wider than the first is shown as wide as the second. */
const MAX_GAP = 18;
const CLOSED_GAP = 1;

export function parsePosition(text) {
  const match = /^\s*(-?\d{1,15})\s*,\s*(-?\d{1,15})\s*$/.exec(text);
  return match ? { x: Number(match[1]), y: Number(match[2]) } : undefined;
}

export function parseSize(text) {
  const match = /^\s*([1-9]\d*)\s*x\s*([1-9]\d*)\s*$/i.exec(text);
  return match ? { w: Number(match[1]), h: Number(match[2]) } : undefined;
}

/** A box as it is stored. */
export function placeOf({ x, y, w, h }, origin) {
  return { position: `${x + origin.x},${y + origin.y}`, size: `${w}x${h}` };
}

/** The space's entry wins over the widget's own wish. */
export function sizeOf(entry, { cols, rows }) {
  const span = (value, fallback) => (value >= 1 ? Math.min(Math.round(value), MAX_SPAN) : fallback);
  const { w, h } = parseSize(entry) ?? { w: cols, h: rows };
  return { w: span(w, DEFAULT_SIZE.w), h: span(h, DEFAULT_SIZE.h) };
}

/** What is wrong with the entries that `layOut` passes over. */
export function faultsOfPlaces({ widgets, places }) {
  const faultsIn = (key, parse, example) =>
    widgets
      .filter(({ id }) => places[key].has(id) && !parse(places[key].get(id)))
      .map(({ id }) => `has an entry for "${id}" under "${key}" that is ignored. Write it like ${example}.`);
  return [...faultsIn("sizes", parseSize, "5x7"), ...faultsIn("positions", parsePosition, '"-5,0", in quotes')];
}

/** Keeps the `previous` origin and width where they still fit, so that an open space does not jump. */
export function layOut({ widgets, places }, previous = { origin: { x: 0, y: 0 }, columns: COLUMNS }) {
  const boxes = widgets.map((widget) => ({
    id: widget.id,
    ...sizeOf(places.sizes.get(widget.id), widget),
    ...parsePosition(places.positions.get(widget.id)),
  }));
  const placed = boxes.filter((box) => "x" in box);
  const unplaced = boxes.filter((box) => !("x" in box));
  const origin = {
    x: closeGaps(placed, "x", "w", previous.origin.x),
    y: closeGaps(placed, "y", "h", previous.origin.y),
  };
  const columns = Math.max(previous.columns, ...boxes.map(({ x = 0, w }) => x + w));
  separate(placed, unplaced, columns);
  return { boxes, origin, columns };
}

/** Pushes the `placed` boxes down until none overlap, and gives each of the others the first place that is free. */
function separate(placed, unplaced, columns) {
  const taken = new Set();
  const cellsOf = ({ x, y, w, h }) =>
    Array.from({ length: w * h }, (_, index) => (y + Math.floor(index / w)) * columns + x + (index % w));
  const isFree = (box) => !taken.has(box.y * columns + box.x) && !cellsOf(box).some((cell) => taken.has(cell));
  const take = (box) => {
    for (const cell of cellsOf(box)) taken.add(cell);
  };

  // From the top, so that what lay below a box which has to give way stays below it.
  for (const box of placed.toSorted((a, b) => a.y - b.y)) {
    while (!isFree(box)) box.y++;
    take(box);
  }
  // No cell is ever freed, so a search goes on from where the last one for that size has ended.
  const lastBySize = new Map();
  for (const box of unplaced) {
    const size = `${box.w}x${box.h}`;
    const { x = 0, y = 0 } = lastBySize.get(size) ?? {};
    Object.assign(box, { x, y });
    while (!isFree(box)) Object.assign(box, box.x + box.w < COLUMNS ? { x: box.x + 1 } : { x: 0, y: box.y + 1 });
    take(box);
    lastBySize.set(size, box);
  }
}

/** Moves the boxes along one axis, and gives the stored coordinate that is shown at 0. */
function closeGaps(boxes, axis, span, preferredOrigin) {
  const sorted = boxes.toSorted((a, b) => a[axis] - b[axis]);
  const first = sorted[0]?.[axis] ?? preferredOrigin;
  const origin = first >= preferredOrigin && first - preferredOrigin <= MAX_GAP ? preferredOrigin : first;
  let shift = origin;
  let end = first;
  for (const box of sorted) {
    const gap = box[axis] - end;
    if (gap > MAX_GAP) shift += gap - CLOSED_GAP;
    end = Math.max(end, box[axis] + box[span]);
    box[axis] -= shift;
  }
  return origin;
}

export function describeWidgets(widgets, { boxes, origin }) {
  return widgets.map(({ id, name, error }, index) => ({
    id,
    name,
    ...placeOf(boxes[index], origin),
    ...(error && { error }),
  }));
}
