// The conversation, in IndexedDB. Each entry is a record of its own, so two tabs never write over each other.
import { createStore, delMany, set, values } from "idb-keyval";

const FORMAT = 1;
let store;

/** With accounts, each person who uses this browser has their own. */
async function openStore() {
  if (store) return store;
  const { base, services } = space.app;
  const { storageKey = "" } = services.includes("accounts") ? await space.api.userSelfInfo() : {};
  store ??= createStore(`seamwork:agent:${base}${storageKey}`, "entries");
  return store;
}

/** Oldest first. What a later release has written is left alone. */
export async function readEntries() {
  return (await values(await openStore())).filter(({ format }) => format === FORMAT).map(({ entry }) => entry);
}

export async function writeEntry(entry) {
  return set(entry.id, { format: FORMAT, entry: JSON.parse(JSON.stringify(entry)) }, await openStore());
}

export async function deleteEntries(entries) {
  return delMany(
    entries.map(({ id }) => id),
    await openStore(),
  );
}
