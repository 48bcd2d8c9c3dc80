import fs from "node:fs";
import path from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];

/** The browser named by `CHROMIUM`, or one on the PATH. `undefined` leaves it to Playwright's own. */
export function findChromium(names = NAMES): string | undefined {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env.CHROMIUM || candidates.find((file) => fs.existsSync(file));
}
