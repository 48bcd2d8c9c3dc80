// The method is in docs/performance.md.
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { launchOptions } from "../../scripts/chromium.mjs";
import { benchAuthoring } from "./authoring.js";
import { benchHome } from "./home.js";
import { benchProduction } from "./production.js";
import { benchSkills } from "./skills.js";
import { createWorkload } from "./workload.js";

const option = (fallback) => ({ type: "string", default: String(fallback) });
const { values } = parseArgs({
  options: {
    modules: option(40),
    seed: option(1),
    runs: option(9),
    only: option("production,authoring,skills,home"),
    corpus: option(""),
  },
});
const size = { modules: Number(values.modules), seed: Number(values.seed) };
const runs = Number(values.runs);

const browser = await chromium.launch(launchOptions);
if (values.only.includes("production")) console.table(await benchProduction(browser, createWorkload(size), runs));
if (values.only.includes("authoring")) console.table(await benchAuthoring(browser, size, runs));
if (values.only.includes("home")) console.table(await benchHome(browser, runs));
await browser.close();
if (values.only.includes("skills")) console.table(await benchSkills({ ...size, corpus: values.corpus }, runs));
