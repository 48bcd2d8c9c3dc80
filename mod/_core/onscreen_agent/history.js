// The conversation, in IndexedDB. Each entry is a record of its own, so two tabs never write over each other.
import { createStore, delMany, set, values } from "idb-keyval";

const FORMAT = 1;
const store = createStore(`seamwork:agent:${space.app.base}`, "entries");

/** Oldest first. What a later release has written is left alone. */
export async function readEntries() {
  return (await values(store)).filter(({ format }) => format === FORMAT).map(({ entry }) => entry);
}

export function writeEntry(entry) {
  return set(entry.id, { format: FORMAT, entry: JSON.parse(JSON.stringify(entry)) }, store);
}

export function deleteEntries(entries) {
  return delMany(
    entries.map(({ id }) => id),
    store,
  );
}
