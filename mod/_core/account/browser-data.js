// What modules keep in a web storage belongs to one person, and is set aside while another is logged in there.
const PREFIX = "seamwork:person:";
export const OWNER_KEY = PREFIX + space.app.base;

function storages() {
  try {
    return [localStorage, sessionStorage];
  } catch {
    // A browser that refuses storage has kept nothing.
    return [];
  }
}

/** False on a first visit, which then need not wait to learn who is logged in. */
export function mayHoldAnothersData() {
  return storages().some((storage) => storage.length > 0);
}

/** Each deletion is queued behind a database's open connections, and ahead of any later one. */
export async function clearBrowser() {
  for (const storage of storages()) storage.clear();
  const deleted = (await indexedDB.databases()).map(({ name }) => {
    const request = indexedDB.deleteDatabase(name);
    return new Promise((resolve) =>
      Object.assign(request, { onsuccess: resolve, onerror: resolve, onblocked: resolve }),
    );
  });
  await Promise.all(deleted);
}

/** Gives this person what they have left in the browser, in place of another's. Returns whether anything has moved. */
export function claimBrowser(storageKey) {
  const moves = storages().map((storage) => {
    // Each has its own mark, since a tab's `sessionStorage` outlasts a login in another tab.
    // With none, what lasts dates from before accounts, and is the first admin's as the files of `local` are.
    const owner = storage.getItem(OWNER_KEY) ?? (storage === localStorage ? "" : storageKey);
    const moved = owner === storageKey ? 0 : setAside(storage, owner) + bringBack(storage, storageKey);
    storage.setItem(OWNER_KEY, storageKey);
    return moved;
  });
  return moves.some((count) => count > 0);
}

function shelfOf(storageKey) {
  return `${OWNER_KEY} ${storageKey} `;
}

function setAside(storage, owner) {
  const keys = Object.keys(storage).filter((key) => !key.startsWith(PREFIX));
  for (const key of keys) rename(storage, key, shelfOf(owner) + key);
  return keys.length;
}

function bringBack(storage, owner) {
  const keys = Object.keys(storage).filter((key) => key.startsWith(shelfOf(owner)));
  for (const key of keys) rename(storage, key, key.slice(shelfOf(owner).length));
  return keys.length;
}

function rename(storage, from, to) {
  const value = storage.getItem(from);
  // First, since a storage may have no room for both.
  storage.removeItem(from);
  try {
    storage.setItem(to, value);
  } catch (error) {
    const message = `had no room to keep a value that the last person left in this browser (${error.message}).`;
    space.report({ severity: "warning", file: "/mod/_core/account/browser-data.js", message });
  }
}
