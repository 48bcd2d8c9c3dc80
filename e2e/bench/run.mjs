// Times Seamwork beside the floor and its peers, in turns. The method is in docs/performance.md.
import path from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { startApp, startStaticHost } from "seamwork/testing/playwright";
import { build } from "vite";
import { launchOptions } from "../../scripts/chromium.mjs";
import { createFolder } from "../support/folders.js";
import { measure, measurePeer } from "./measure.js";
import { createWorkload } from "./workload.js";

const PEERS = ["tapable", "hookable"];
const MODES = ["serve", "build"];

/** `target` is a ratio to the floor's figure of the same name, or to the one that `against` names. */
const FIGURES = [
  { name: "firstVisit", title: "Boot, first visit (ms)", target: 1.4 },
  { name: "requests", title: "Boot requests", target: 2 },
  { name: "transfer", title: "Boot transfer (kB)", target: 1.6 },
  { name: "secondVisit", title: "Boot, second visit (ms)", target: 1.25 },
  { name: "view", title: "Open an unseen view (ms)", target: 1.3 },
  { name: "list", title: "1,000 rows with a seam each (ms)", target: 1.5 },
  { name: "bare", title: "Call, no hooks (ns)", target: 1.5 },
  { name: "hooked", title: "Call, six hooks (ns)", target: 1.35 },
  { name: "churn", title: "500 DOM updates, 200 injections waiting (ms)", target: 1.3 },
  { name: "firstCatalog", title: "Skill catalog, first (ms)", target: 1.5, against: "view" },
  { name: "laterCatalog", title: "Skill catalog, after a tag change (ms)", target: 0.02, against: "view" },
];

const number = (fallback) => ({ type: "string", default: String(fallback) });
const { values } = parseArgs({ options: { modules: number(40), seed: number(1), runs: number(9) } });
const workload = createWorkload({ modules: Number(values.modules), seed: Number(values.seed) });

async function hostFloor() {
  const folder = createFolder(workload.floor);
  for (const name of PEERS) {
    const lib = {
      entry: path.join(import.meta.dirname, `calls/${name}.js`),
      formats: ["es"],
      fileName: () => `${name}.js`,
    };
    await build({
      configFile: false,
      logLevel: "error",
      build: { lib, outDir: path.join(folder, "assets"), emptyOutDir: false },
    });
  }
  return startStaticHost(folder);
}

const hosts = { floor: await hostFloor() };
for (const mode of MODES) {
  const folder = createFolder(workload.tree);
  const began = performance.now();
  hosts[mode] = await startApp({ mode, root: folder });
  console.log(
    `${mode}: ${Object.keys(workload.tree).length} files ready in ${Math.round(performance.now() - began)} ms`,
  );
}

const browser = await chromium.launch(launchOptions);
const samples = Object.fromEntries([...Object.keys(hosts), ...PEERS].map((side) => [side, []]));
for (let run = 0; run < Number(values.runs); run++) {
  for (const [side, { url }] of Object.entries(hosts)) samples[side].push(await measure(browser, url, workload));
  for (const peer of PEERS) samples[peer].push(await measurePeer(browser, hosts.floor.url, peer));
}
await browser.close();
for (const host of Object.values(hosts)) host.stop();

function median(side, name) {
  const sorted = samples[side].map((figures) => figures[name]).sort((a, b) => a - b);
  return sorted[sorted.length >> 1];
}

function row({ name, target, against = name }) {
  const floor = median("floor", against);
  const round = (value) => Number(value.toPrecision(3));
  const cell = (side) => `${round(median(side, name))} (${round(median(side, name) / floor)}×)`;
  const sides = [...MODES, ...PEERS].filter((side) => median(side, name) !== undefined);
  const isMet = MODES.every((mode) => median(mode, name) / floor <= target);
  return {
    floor: round(floor),
    target: `${target}× ${isMet ? "met" : "MISSED"}`,
    ...Object.fromEntries(sides.map((side) => [side, cell(side)])),
  };
}
console.table(Object.fromEntries(FIGURES.map((figure) => [figure.title, row(figure)])));
