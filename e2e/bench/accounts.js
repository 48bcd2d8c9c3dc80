// A server of many people, on the app of 400 modules.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { startApp } from "seamwork/testing/playwright";
import { as, logIn, writeHome } from "../support/accounts.js";
import { NETWORK, openPage } from "./measure.js";
import { median, round, verdict } from "./numbers.js";
import { createWorkload } from "./workload.js";

const USERS = 1000;
const AUTHORS = 100;
const MAX_MEMORY_MB = 1024;
const SETTLE_MS = 1000;

const moduleOf = (word) => ({
  "mod/me/own/ext/html/bench/shell/own.html": `<script type="module" src="/mod/me/own/own.js"></script><p id="own">${word}</p>`,
  "mod/me/own/own.js": `globalThis.ownWord = "${word}";`,
});

/** Of the server and the processes that it has started. */
function memoryOf({ pid }) {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
  const own = rows.map((row) => row.trim().split(/\s+/).map(Number)).filter((ids) => ids.slice(0, 2).includes(pid));
  return own.reduce((sum, [, , kilobytes]) => sum + kilobytes / 1024, 0);
}

async function timeFirstVisit(browser, app, parts, user) {
  const page = await openPage(browser, parts);
  // Both sides have had a request answered, so neither starts with a colder browser.
  await (user ? logIn(page, app, user) : page.request.get(app.url));
  await sleep(SETTLE_MS);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", NETWORK);
  await page.goto(app.url, { waitUntil: "domcontentloaded" });
  const time = await page.evaluate(() => booted);
  await page.close();
  return time;
}

/** From the start of the write to the painted page that shows it. */
async function timeSave(browser, app, parts, user) {
  const page = await openPage(browser, parts);
  await logIn(page, app, user);
  const began = performance.now();
  await writeHome(as(app, user), moduleOf("saved"));
  await page.goto(app.url, { waitUntil: "domcontentloaded" });
  await page.evaluate(() => booted);
  const time = performance.now() - began;
  assert.deepEqual(await page.evaluate(() => [ownWord, document.getElementById("own").textContent]), [
    "saved",
    "saved",
  ]);
  await page.close();
  return time;
}

export async function benchAccounts(browser, { seed }, runs) {
  const { tree, bootParts } = createWorkload({ modules: 400, seed });
  const names = Array.from({ length: USERS }, (_, index) => `user${index}`);
  const users = Object.fromEntries(names.map((name) => [name, {}]));
  const open = await startApp({ files: { ...tree, "seamwork.yaml": "services: [files]" } });
  const app = await startApp({ files: { ...tree, "seamwork.yaml": "services: [files]\naccounts: true" }, users });

  let peak = 0;
  for (const [index, name] of names.entries()) {
    const isAuthor = index < AUTHORS;
    if (isAuthor) await writeHome(as(app, name), moduleOf(name));
    const html = await (await as(app, name)("")).text();
    assert.equal(html.includes(`>${name}<`), isAuthor);
    if (index % 20 === 0) peak = Math.max(peak, memoryOf(app));
  }

  const samples = { open: [], plain: [], author: [], save: [] };
  for (let run = 0; run < runs; run++) {
    // The server checks a new module's files once it is idle.
    await sleep(run === 0 ? 6000 : SETTLE_MS);
    samples.open.push(await timeFirstVisit(browser, open, bootParts.length));
    samples.plain.push(await timeFirstVisit(browser, app, bootParts.length, names.at(-1)));
    samples.author.push(await timeFirstVisit(browser, app, bootParts.length, names[AUTHORS - 1]));
    samples.save.push(await timeSave(browser, app, bootParts.length, names[run]));
  }
  for (const each of [open, app]) each.stop();

  const floor = median(samples.open);
  const visitRow = (times) => ({
    figure: `${round(median(times))} (${round(median(times) / floor)}×)`,
    "without accounts": round(floor),
    target: verdict("1.1×", median(times) / floor <= 1.1),
  });
  return {
    "Memory at its peak (MB)": { figure: round(peak), target: verdict(MAX_MEMORY_MB, peak <= MAX_MEMORY_MB) },
    "From saving a module to the page that shows it (ms)": {
      figure: round(median(samples.save)),
      target: verdict(1000, median(samples.save) <= 1000),
    },
    "First visit, logged in (ms)": visitRow(samples.plain),
    "First visit, with a module of one's own (ms)": visitRow(samples.author),
  };
}
