import { findChromium } from "../dist/server/web/browser/find-chromium.js";

export const launchOptions = {
  executablePath: findChromium(),
  // Tests talk to their own servers and nothing else.
  args: ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
};

/** The same engine without the browser around it, which opens a page in a third of the time. */
export function findHeadlessShell() {
  return findChromium(["chromium-headless-shell"]);
}

/** The cheapest browser that runs the tests. The benchmark keeps the one that people have. */
export const testLaunchOptions = {
  executablePath: findHeadlessShell() ?? launchOptions.executablePath,
  // Where there is no GPU, one would be emulated.
  args: [...launchOptions.args, "--disable-gpu"],
};
