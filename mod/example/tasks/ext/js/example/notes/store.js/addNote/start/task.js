const PREFIX = /^todo\b:?\s*/i;

// This file's folder names the point: the start of `addNote` in /mod/example/notes/store.js.
export default function turnIntoTask(call) {
  const [note] = call.args;
  if (!PREFIX.test(note.text)) return;

  const text = note.text.replace(PREFIX, "");
  if (text) call.args[0] = { ...note, text, isDone: false };
  else call.error = new Error("Say what there is to do.");
}
