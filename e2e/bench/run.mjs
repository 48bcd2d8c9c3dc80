// The method is in docs/performance.md.
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { launchOptions } from "../../scripts/chromium.mjs";
import { benchAccounts } from "./accounts.js";
import { benchApi } from "./api.js";
import { benchAuthoring } from "./authoring.js";
import { benchGrowth, INTERFACES } from "./growth/index.js";
import { benchHome } from "./home.js";
import { benchProduction } from "./production.js";
import { benchSandbox } from "./sandbox.js";
import { benchServer } from "./server.js";
import { benchShapes } from "./shapes.js";
import { benchSkills } from "./skills.js";
import { createWorkload } from "./workload.js";

const option = (fallback) => ({ type: "string", default: String(fallback) });
const { values } = parseArgs({
  options: { modules: option(40), seed: option(1), runs: option(9), only: option(""), corpus: option("") },
});
const size = { modules: Number(values.modules), seed: Number(values.seed) };
const runs = Number(values.runs);

async function inBrowser(measure) {
  const browser = await chromium.launch(launchOptions);
  return measure(browser).finally(() => browser.close());
}

const PARTS = {
  production: () => inBrowser((browser) => benchProduction(browser, createWorkload(size), runs)),
  shapes: () => inBrowser((browser) => benchShapes(browser, runs)),
  server: () => benchServer(createWorkload(size), runs),
  skills: () => benchSkills({ ...size, corpus: values.corpus }, runs),
  api: () => benchApi(size, runs),
  sandbox: () => benchSandbox(runs),
  accounts: () => inBrowser((browser) => benchAccounts(browser, size, runs)),
  home: () => inBrowser((browser) => benchHome(browser, runs)),
  authoring: () => inBrowser((browser) => benchAuthoring(browser, size, runs)),
};
for (const [name, scenarios] of Object.entries(INTERFACES))
  PARTS[name] = () => inBrowser((browser) => benchGrowth(scenarios, { browser, seed: size.seed, runs }));

for (const name of values.only ? values.only.split(",") : Object.keys(PARTS)) {
  if (!PARTS[name]) throw new Error(`"${name}" is not one of ${Object.keys(PARTS).join(", ")}.`);
  console.log(name);
  console.table(await PARTS[name]());
}
