// A deployed app, beside the floor and two other hook libraries.
import path from "node:path";
import { createFolder, startApp, startStaticHost } from "seamwork/testing/playwright";
import { build } from "vite";
import { measure, measurePeer } from "./measure.js";
import { median, round, verdict } from "./numbers.js";

const PEERS = ["tapable", "hookable"];
const MODES = ["serve", "build"];

/** `target` is a ratio to the floor's figure of the same name, or to the one that `against` names. It holds `upTo` so many modules. */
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
  { name: "firstCatalog", title: "Skill catalog, first (ms)", target: 1.5, against: "view", upTo: 40 },
  { name: "laterCatalog", title: "Skill catalog, after a tag change (ms)", target: 0.02, against: "view", upTo: 40 },
];

async function hostFloor(workload) {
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

export async function benchProduction(browser, workload, runs) {
  const hosts = { floor: await hostFloor(workload) };
  for (const mode of MODES) hosts[mode] = await startApp({ mode, files: workload.tree });
  const samples = Object.fromEntries([...Object.keys(hosts), ...PEERS].map((side) => [side, []]));
  for (let run = 0; run < runs; run++) {
    for (const [side, { url }] of Object.entries(hosts)) samples[side].push(await measure(browser, url, workload));
    for (const peer of PEERS) samples[peer].push(await measurePeer(browser, hosts.floor.url, peer));
  }
  for (const host of Object.values(hosts)) host.stop();

  function row({ name, target, against = name, upTo = Infinity }) {
    const figureOf = (side, figure = name) => median(samples[side].map((figures) => figures[figure]));
    const floor = figureOf("floor", against);
    const sides = [...MODES, ...PEERS].filter((side) => figureOf(side) !== undefined);
    const cells = sides.map((side) => [side, `${round(figureOf(side))} (${round(figureOf(side) / floor)}×)`]);
    const isMet = MODES.every((mode) => figureOf(mode) / floor <= target);
    const outcome = workload.modules > upTo ? `none above ${upTo} modules` : verdict(`${target}×`, isMet);
    return { floor: round(floor), target: outcome, ...Object.fromEntries(cells) };
  }
  return Object.fromEntries(FIGURES.map((figure) => [figure.title, row(figure)]));
}
