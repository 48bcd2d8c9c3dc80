// From the changes of one call to the entries that record them.
import {
  afterPath,
  bare,
  beforePath,
  HISTORY,
  isWithin,
  MAX_DIFF_BYTES,
  orderWrite,
  recordWrite,
  writtenPath,
} from "./format.js";

const MAX_WRITTEN_BYTES = 8 * 2 ** 20;
const WRITES = ["replace", "append", "prepend"];

export const isWrite = ({ operation }) => WRITES.includes(operation);

/** What an entry of `fileChange` does outside the history, if anything. */
function effectOf({ operation = "replace", path, fromPath, toPath }) {
  const isOutside = (each) => !isWithin(each, HISTORY);
  if (operation === "move" && isOutside(fromPath)) {
    return isOutside(toPath) ? { operation, path: toPath, fromPath } : { operation: "delete", path: fromPath };
  }
  if (operation === "move" || operation === "copy") return isOutside(toPath) && { operation: "copy", path: toPath };
  if (!isOutside(path) || path === "~/") return false;
  return { operation: operation !== "delete" && path.endsWith("/") ? "folder" : operation, path };
}

/** The changes as a record has them. `number` is the place in the call. */
export function describe(entries) {
  return entries.flatMap((entry, number) => {
    const effect = effectOf(entry);
    return effect ? { number, ...effect } : [];
  });
}

/** A step's changes, without those that `ifPresent` has passed over. */
export function changesDone({ record, entries }, result) {
  const done = new Set(result.map(({ path }) => bare(path)));
  return record.changes.filter(({ number }) => done.has(bare(entries[number].toPath ?? entries[number].path)));
}

/** Content that the home will refuse may give anything here. */
export function blobOf({ content = "", encoding }) {
  if (typeof content !== "string" || !/^base-?64$/i.test(encoding)) return new Blob([content]);
  try {
    return new Blob([Uint8Array.fromBase64(content)]);
  } catch {
    return new Blob();
  }
}

/** One file for all that a call writes, since each file costs a sync. Notes in each change where its part lies. */
function packWritten(changes, entries) {
  const parts = [];
  let offset = 0;
  for (const change of changes.filter(isWrite)) {
    const blob = blobOf(entries[change.number]);
    change.size = blob.size;
    if (blob.size > MAX_DIFF_BYTES || offset + blob.size > MAX_WRITTEN_BYTES) continue;
    change.offset = offset;
    offset += blob.size;
    parts.push(blob);
  }
  return parts.length > 0 && new Blob(parts);
}

function snapshotOf(id, change, entry) {
  const copy = (fromPath, toPath) => ({ operation: "copy", fromPath, toPath, ifPresent: true });
  if (change.operation === "copy") return copy(entry.fromPath, afterPath(id, change));
  const mayExist = change.operation === "delete" || (isWrite(change) && entry.version !== null);
  return mayExist ? copy(change.path, beforePath(id, change)) : [];
}

/** The record comes last, so where it is there, all the rest is. */
export function entriesFor(id, record, entries) {
  const written = packWritten(record.changes, entries);
  return [
    ...record.changes.flatMap((change) => snapshotOf(id, change, entries[change.number])),
    ...(written ? [{ operation: "replace", path: writtenPath(id), content: written }] : []),
    orderWrite(id),
    recordWrite(id, record),
  ];
}
