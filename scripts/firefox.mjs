import fs from "node:fs";
import path from "node:path";

const NAMES = ["firefox-esr", "firefox", "firefox.exe"];

/** The browser named by `FIREFOX`, or one on the PATH. */
export function findFirefox() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env.FIREFOX || candidates.find((file) => fs.existsSync(file));
}
