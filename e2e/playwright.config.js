import { defineConfig } from "@playwright/test";
import { testLaunchOptions } from "../scripts/chromium.mjs";
import { findFirefox } from "../scripts/firefox.mjs";

const specsNamed = (names) => `{${names.join(",")}}.spec.js`;

const RUNTIME = "seams gates components hooks inject context scripts skills files lifecycle network".split(" ");
const VARY_BY_MODE = ["broken-files", "publishing", "root-app", "skill-sources"];
const VARY_BY_BROWSER = ["seams", "components", "inject", "scripts", "files", "network"];

const hasFirefox = Boolean(findFirefox());
const isThorough = Boolean(process.env.THOROUGH);
/** `serve` runs every spec. The others run those that differ most there, or with THOROUGH set, all. */
const CHOSEN = {
  dev: [...VARY_BY_MODE, "components", "scripts", "hooks"],
  build: [...VARY_BY_MODE, "whole-job", ...(hasFirefox ? ["files", "network"] : VARY_BY_BROWSER)],
};

// With this set, Node reads every certificate at each start. Only npm needs them, and gets them back.
if (process.env.NODE_EXTRA_CA_CERTS) process.env.CERTIFICATES_FOR_NPM = process.env.NODE_EXTRA_CA_CERTS;
delete process.env.NODE_EXTRA_CA_CERTS;

function inMode(mode) {
  const chosen = isThorough ? undefined : CHOSEN[mode];
  return { name: mode, testDir: "specs", testMatch: chosen && specsNamed(chosen), use: { mode } };
}

/** In a build, since the home then lies in the browser. */
const IN_FIREFOX = {
  name: "firefox",
  testDir: "specs",
  testMatch: specsNamed(isThorough ? RUNTIME : VARY_BY_BROWSER),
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
  projects: [
    { name: "commands", testDir: "commands" },
    ...["dev", "serve", "build"].map(inMode),
    ...(hasFirefox ? [IN_FIREFOX] : []),
  ],
});
