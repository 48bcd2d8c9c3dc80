// What modules keep in the browser belongs to one person, and is deleted when another logs in there.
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

/** The marks of other apps on this origin are not data. */
function keysIn(storage) {
  return Object.keys(storage).filter((key) => !key.startsWith(PREFIX));
}

/** False on a first visit, which then need not wait to learn who is logged in. */
export function mayHoldAnothersData() {
  return storages().some((storage) => storage.length > 0);
}

/** Each step is queued behind a database's open connections, and ahead of any later one. */
async function deleteDatabases() {
  const databases = await indexedDB.databases();
  const deleted = databases.map(({ name }) => {
    const request = indexedDB.deleteDatabase(name);
    return new Promise((resolve) =>
      Object.assign(request, { onsuccess: resolve, onerror: resolve, onblocked: resolve }),
    );
  });
  return (await Promise.all(deleted)).length > 0;
}

/** Resolves to whether there was anything. */
async function clear(storage) {
  const hadDatabases = storage === localStorage && (await deleteDatabases());
  const keys = keysIn(storage);
  for (const key of keys) storage.removeItem(key);
  return hadDatabases || keys.length > 0;
}

export async function clearBrowser() {
  for (const storage of storages()) await clear(storage);
}

/** Marks the browser's data as this person's, after deleting another's. Resolves to whether any was deleted. */
export async function claimBrowser(id, isAdmin) {
  let hasDeleted = false;
  // Each has its own mark, since a tab's `sessionStorage` outlasts a login in another tab.
  for (const storage of storages()) {
    const owner = storage.getItem(OWNER_KEY);
    if (owner === id) continue;
    // With no mark, what lasts dates from before accounts, and goes to an admin as the files of `local` do.
    const isInherited = owner === null && (isAdmin || storage === sessionStorage);
    if (!isInherited && (await clear(storage))) hasDeleted = true;
    storage.setItem(OWNER_KEY, id);
  }
  return hasDeleted;
}
