// Holds history to its bound, a little after the writes, which never wait for it.
import { folderOf, ORDER, parseRecord, recordPath, recordWrite, SIZES } from "./format.js";
import { announce, namesIn, warn } from "./notices.js";
import { pathsUnder, readBytes, readOrder, stepIds } from "./shelf.js";

const DELAY_MS = 2000;
/** Another tab was quicker, or the disk is away or full. The next change brings the next try. */
const PASSING_CODES = ["stale", "not-found", "unavailable", "no-space"];

export const MAX_STEPS = configured("history_steps", 500);
export const MAX_MEGABYTES = configured("history_megabytes", 200);
const MAX_BYTES = MAX_MEGABYTES * 2 ** 20;

let isPlanned = false;
let running = Promise.resolve();

function configured(name, fallback) {
  const value = space.config.get(name, fallback);
  if (Number.isInteger(value) && value > 0) return value;
  warn(`uses ${fallback} for config.${name} of seamwork.yaml, which must be a whole number above 0.`);
  return fallback;
}

export function pruneSoon() {
  if (isPlanned) return;
  isPlanned = true;
  setTimeout(() => {
    running = running.then(prune).catch((error) => {
      if (!PASSING_CODES.includes(error.code)) warn(`could not drop old steps: ${error.message}`);
    });
  }, DELAY_MS);
}

async function prune() {
  isPlanned = false;
  const ids = await stepIds();
  const sizes = await sizesOf(ids.slice(-MAX_STEPS));
  const kept = new Map();
  let total = 0;
  for (const [id, measured] of [...sizes].reverse()) {
    const size = measured > MAX_BYTES ? await hollowOut(id) : measured;
    total += size;
    if (total > MAX_BYTES) break;
    kept.set(id, size);
  }
  const dropped = new Set(ids.filter((id) => !kept.has(id)));
  await drop([...dropped]);
  await space.api.fileWrite(SIZES, JSON.stringify(Object.fromEntries(kept)));
  if (dropped.size > 0) await shortenOrder();
}

/** Drops the oldest steps if that frees `bytes`, and says whether it did. A hopeless write costs none. */
export async function makeRoom(bytes) {
  const ids = [];
  let freed = 0;
  for (const [id, size] of await sizesOf(await stepIds())) {
    ids.push(id);
    freed += size;
    if (freed < bytes) continue;
    await drop(ids);
    announce(`The disk is full, so the oldest steps of the history have been dropped (${ids.length}).`);
    return true;
  }
  return false;
}

async function drop(ids) {
  if (ids.length > 0) await space.api.fileDelete({ files: ids.map(folderOf), ifPresent: true });
}

/** The order is read first, so that a step which comes meanwhile makes this write stale. */
async function shortenOrder() {
  const { ids, version } = await readOrder();
  const present = new Set(await stepIds());
  const lines = ids.filter((id) => present.has(id)).map((id) => `${id}\n`);
  if (version) await space.api.fileWrite({ path: ORDER, content: lines.join(""), version });
}

/** A step that is over the bound by itself loses its content, in place of pushing all the others out. */
async function hollowOut(id) {
  const record = await space.api
    .fileRead(recordPath(id), "bytes")
    .then(({ content }) => parseRecord(content))
    .catch(() => ({ changes: [] }));
  const notRecorded = `It is larger than the history may be, ${MAX_MEGABYTES} MB.`;
  await drop([id]);
  announce(`The change to ${namesIn(record.changes)} can no longer be undone. ${notRecorded}`);
  await space.api.fileChange([recordWrite(id, { ...record, notRecorded })]);
  return measure(id);
}

/** Each step is measured once. What is missing from the note of sizes, or damaged there, is measured again. */
async function sizesOf(ids) {
  let known;
  try {
    known = JSON.parse(new TextDecoder().decode((await readBytes([SIZES])).get(SIZES).content));
  } catch {}
  const sizes = new Map();
  for (const id of ids) sizes.set(id, Number.isInteger(known?.[id]) ? known[id] : await measure(id));
  return sizes;
}

/** One request at a time, so that the page's own calls get their turn. */
async function measure(id) {
  let total = 0;
  for (const path of await pathsUnder(folderOf(id))) {
    if (path.endsWith("/")) continue;
    const info = await space.api.fileInfo(path).catch((error) => {
      // A copy can lie deeper than a path may reach.
      if (error.code !== "invalid") throw error;
    });
    total += info?.size ?? 0;
  }
  return total;
}
