const STORAGE_KEY = "example/notes";

function read() {
  return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "[]");
}

export const notes = space.fw.createStore("notes", { items: read() });

// Saves on any change, also to a field that another module has added.
Alpine.effect(() => localStorage.setItem(STORAGE_KEY, JSON.stringify(notes.items)));

addEventListener("storage", ({ key }) => {
  if (key === STORAGE_KEY) notes.items = read();
});

/** A hook point. Files in `ext/js/example/notes/store.js/addNote/start/` and `.../end/` run around it. */
export const addNote = space.extend(import.meta, async function addNote(fields) {
  notes.items.unshift({ id: `${Date.now()}-${Math.random()}`, ...fields });
  return notes.items[0];
});

export function removeNote(id) {
  notes.items = notes.items.filter((note) => note.id !== id);
}
