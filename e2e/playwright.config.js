import { defineConfig } from "@playwright/test";
import { launchOptions } from "../scripts/chromium.mjs";
import { findFirefox } from "../scripts/firefox.mjs";

/** The runtime's own specs. In a build, since the home then lies in the browser. */
const IN_FIREFOX = {
  name: "firefox",
  testDir: "specs",
  testMatch: "{seams,gates,components,hooks,inject,context,scripts,skills,files,lifecycle,network}.spec.js",
  use: { mode: "build", browserName: "firefox" },
};

export default defineConfig({
  outputDir: "../test-results",
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 45_000,
  expect: { timeout: 8000 },
  reporter: "dot",
  use: { launchOptions, seamwork: false },
  projects: [
    ...["dev", "serve", "build"].map((mode) => ({ name: mode, testDir: "specs", use: { mode } })),
    ...(findFirefox() ? [IN_FIREFOX] : []),
    { name: "commands", testDir: "commands" },
  ],
});
