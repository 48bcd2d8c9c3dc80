// File systems allow 255 bytes, and a browser adds to the name while it saves.
const MAX_BYTES = 200;
const FORBIDDEN = /[\\/:*?"<>|\p{Cc}\p{Bidi_Control}]+/gu;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

const byteLength = (text) => new TextEncoder().encode(text).length;

/** A name that every system can save, and that names no folder. It ends in `extension`, if one is given. */
export function safeFileName(name, extension = "") {
  if (typeof name !== "string") throw new TypeError('The file name must be a string, such as "notes.txt".');
  let safe = name.toWellFormed().replace(FORBIDDEN, "_");
  safe = safe.replace(/^[\s.]+|[\s.]+$/g, "") || "download";
  if (WINDOWS_DEVICE.test(safe)) safe = `_${safe}`;
  if (!safe.toLowerCase().endsWith(extension)) safe += extension;

  const ending = safe.match(/\.\w{1,12}$/)?.[0] ?? "";
  const stem = [...safe.slice(0, safe.length - ending.length)].slice(0, MAX_BYTES);
  while (byteLength(stem.join("") + ending) > MAX_BYTES) stem.pop();
  return stem.join("") + ending;
}

/** The name that a server gives to what it sent, or else the end of its address. */
export function nameOfResponse({ headers, url }) {
  const disposition = headers.get("content-disposition") ?? "";
  const encoded = disposition.match(/filename\*=utf-8'[^']*'([^;]+)/i)?.[1];
  if (encoded) return decoded(encoded);
  const [, quoted, bare] = disposition.match(/filename=(?:"([^"]*)"|([^;]+))/i) ?? [];
  const last = url.startsWith("http") ? new URL(url).pathname.split("/").at(-1) : "";
  return quoted ?? bare ?? decoded(last);
}

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
