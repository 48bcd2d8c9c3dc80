import { defineConfig } from "@playwright/test";
import { testLaunchOptions } from "../scripts/chromium.mjs";
import { findFirefox } from "../scripts/firefox.mjs";
import { IS_THOROUGH } from "./support/thorough.js";

const specsNamed = (names) => `{${names.join(",")}}.spec.js`;

const RUNTIME = "seams gates components hooks inject context scripts skills files lifecycle network".split(" ");
const VARY_BY_MODE = ["broken-files", "publishing", "root-app", "skill-sources"];
const VARY_BY_BROWSER = ["scripts", "files", "network"];

const hasFirefox = Boolean(findFirefox());
/** `serve` runs every spec. The others run those that differ most there, or with THOROUGH set, all. */
const CHOSEN = {
  dev: [...VARY_BY_MODE, "scripts"],
  build: [...VARY_BY_MODE, "whole-job", ...(hasFirefox ? ["files"] : VARY_BY_BROWSER)],
};

// Page faults are dear in a virtual machine. With huge pages, a password's hash takes a quarter less time.
process.env.GLIBC_TUNABLES ??= "glibc.malloc.hugetlb=1";

/** Each project starts its own workers and browsers, which for a few specs costs as much as they do. */
const only = (names) => ({ testMatch: specsNamed(names), workers: 1 });

function inMode(mode) {
  const chosen = IS_THOROUGH ? undefined : CHOSEN[mode];
  return { name: mode, testDir: "specs", ...(chosen && only(chosen)), use: { mode } };
}

/** In a build, since the home then lies in the browser. */
const IN_FIREFOX = {
  name: "firefox",
  testDir: "specs",
  ...(IS_THOROUGH ? { testMatch: specsNamed(RUNTIME) } : only(VARY_BY_BROWSER)),
  use: { mode: "build", browserName: "firefox" },
};

export default defineConfig({
  outputDir: "../test-results",
  forbidOnly: Boolean(process.env.CI),
  // One more than the cores of a small machine, since tests also wait.
  workers: 3,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "dot",
  use: {
    launchOptions: testLaunchOptions,
    seamwork: false,
  },
  // Those with one worker come first, so that the run does not end on one core.
  projects: [
    ...(hasFirefox ? [IN_FIREFOX] : []),
    ...["dev", "build"].map(inMode),
    { name: "commands", testDir: "commands" },
    inMode("serve"),
  ],
});
