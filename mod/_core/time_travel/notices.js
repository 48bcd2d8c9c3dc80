export function warn(message) {
  space.report({ severity: "warning", file: "/mod/_core/time_travel/recorder.js", message });
}

/** For what the person must know, and not only an author with the console open. */
export function announce(message) {
  warn(`says: ${message}`);
  import("/mod/_core/visual/chrome/toast.js").then(({ showToast }) => showToast(message, { durationMs: 10_000 }));
}

export function namesIn(files) {
  const first = files[0]?.path ?? "no file";
  return files.length > 1 ? `${first} and ${files.length - 1} more` : first;
}
