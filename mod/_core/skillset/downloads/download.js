import { fetchBlob } from "../common/blobs.js";
import { nameOfResponse, safeFileName } from "./file-name.js";

// A browser may read the address only after it has asked where to save.
const KEEP_ADDRESS_MS = 600_000;

/** Hands a string, bytes or a Blob to the browser to save. */
export async function download(content, filename = content?.name) {
  const isBytes = content instanceof ArrayBuffer || ArrayBuffer.isView(content);
  if (typeof content !== "string" && !isBytes && !(content instanceof Blob)) {
    throw new TypeError("Only a string, bytes or a Blob can be downloaded. Await a promise, and stringify an object.");
  }
  const name = safeFileName(filename);
  // With any other type a browser may add an extension of its own.
  const blob = new Blob([content], { type: "application/octet-stream" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_ADDRESS_MS);
  return { filename: name, size: blob.size };
}

export async function downloadFile(path, filename) {
  const file = await space.api.fileRead(path, "bytes");
  return download(file.content, filename ?? file.path.split("/").at(-1));
}

/** Fetches first, so that an error page is never saved as the file, and the app is never navigated away. */
export async function downloadUrl(url, filename) {
  if (!(url instanceof URL) && (typeof url !== "string" || url.trim() === "")) {
    throw new TypeError("The address to download must be a URL, or a string that is not empty.");
  }
  const { blob, response } = await fetchBlob(url);
  return download(blob, filename ?? nameOfResponse(response));
}
