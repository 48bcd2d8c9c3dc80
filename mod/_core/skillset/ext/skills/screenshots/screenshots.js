import { toDataUrl } from "../../../common/blobs.js";
import { download } from "../../../downloads/download.js";
import { safeFileName } from "../../../downloads/file-name.js";
import { capture } from "../../../screenshots/capture.js";

/** A PNG of the viewport, as a Blob. The options are `target` (an element or selector), `fullPage` and `scale`. */
export async function screenshot(options) {
  return (await capture(options)).blob;
}

export async function screenshotDataUrl(options) {
  return toDataUrl(await screenshot(options));
}

export async function downloadScreenshot(filename = "screenshot", options = {}) {
  const name = safeFileName(filename, ".png");
  const { blob, width, height } = await capture(options);
  return { ...(await download(blob, name)), width, height };
}

/** Writes a new file in the home. It replaces none. */
export async function saveScreenshot(path, options) {
  if (!/^~\/.*\.png$/i.test(path)) throw new TypeError('The path must be like "~/screenshots/name.png".');
  const { blob, width, height } = await capture(options);
  try {
    const saved = await space.api.fileWrite({ path, content: blob, version: null });
    return { path: saved.path, size: blob.size, width, height };
  } catch (cause) {
    if (cause.code !== "stale") throw cause;
    throw new Error(`${path} exists already. Choose another name, or delete it first.`, { cause });
  }
}
