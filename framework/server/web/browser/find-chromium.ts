import { programsNamed } from "../../programs.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];

/** The browser named by `CHROMIUM`, or one on the PATH. `undefined` leaves it to Playwright's own. */
export function findChromium(names = NAMES): string | undefined {
  return process.env.CHROMIUM || names.flatMap(programsNamed)[0];
}
