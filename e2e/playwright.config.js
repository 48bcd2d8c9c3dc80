import { defineConfig } from "@playwright/test";
import { findHeadlessShell, launchOptions } from "../scripts/chromium.mjs";
import { findFirefox } from "../scripts/firefox.mjs";

const specsNamed = (names) => `{${names.join(",")}}.spec.js`;

const RUNTIME = "seams gates components hooks inject context scripts skills files lifecycle network".split(" ");
/** Modules that do the same however their files arrive, and those that differ only in where the home lies. */
const ALIKE_IN_EACH_MODE = ["agent", "browsing", "reports", "documentation"];
const WITH_HOME = ["spaces", "time-travel", "memory", "whole-job"];

const hasFirefox = Boolean(findFirefox());
/** `serve` runs every spec. With THOROUGH set, so do the others. */
const LEFT_OUT = {
  dev: [...ALIKE_IN_EACH_MODE, ...WITH_HOME],
  build: [...ALIKE_IN_EACH_MODE, "shell", ...(hasFirefox ? ["seams", "gates", "hooks", "inject", "context"] : [])],
};

function inMode(mode) {
  const leftOut = process.env.THOROUGH ? undefined : LEFT_OUT[mode];
  return { name: mode, testDir: "specs", testIgnore: leftOut && specsNamed(leftOut), use: { mode } };
}

/** In a build, since the home then lies in the browser. */
const IN_FIREFOX = {
  name: "firefox",
  testDir: "specs",
  testMatch: specsNamed(RUNTIME),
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
    launchOptions: { ...launchOptions, executablePath: findHeadlessShell() ?? launchOptions.executablePath },
    seamwork: false,
  },
  projects: [
    { name: "commands", testDir: "commands" },
    ...["dev", "serve", "build"].map(inMode),
    ...(hasFirefox ? [IN_FIREFOX] : []),
  ],
});
