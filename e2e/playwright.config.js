import { defineConfig } from "@playwright/test";
import { launchOptions } from "../scripts/chromium.mjs";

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
    { name: "commands", testDir: "commands" },
  ],
});
