// What a module's author waits for: a save, a check, and the first page of the dev server.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createFolder, startApp, startProgram } from "seamwork/testing/playwright";
import { PROJECT_ROOT, runCommand } from "../support/product.js";
import { openPage } from "./measure.js";
import { median, round, verdict } from "./numbers.js";
import { createWorkload } from "./workload.js";

const VITE = path.join(PROJECT_ROOT, "node_modules/vite/bin/vite.js");
/** A person does not save again while the checks of the last save run. */
const BETWEEN_SAVES_MS = 1000;

async function elapsed(task) {
  const began = performance.now();
  await task();
  return performance.now() - began;
}

/** From the start of the process to a painted page. */
async function timeFirstPage(browser, workload, start) {
  const page = await openPage(browser, workload.bootParts.length);
  let server;
  const time = await elapsed(async () => {
    server = await start();
    await page.goto(server.url);
    await page.evaluate(() => booted);
  });
  assert.deepEqual(await page.evaluate(() => bench.parts("body")), workload.bootParts);
  await page.close();
  server.stop();
  return time;
}

/** From the write of a component to the painted frame that shows it, with no reload. */
async function timeSaves(browser, workload, runs) {
  const app = await startApp({ mode: "dev", files: workload.tree });
  const page = await openPage(browser, workload.bootParts.length);
  await page.goto(app.url);
  await page.evaluate(() => booted);
  const { module, id, text } = workload.editable;
  const name = `${module}/${id}.html`;

  const times = [];
  for (let run = 0; run < runs; run++) {
    await page.evaluate(() => void Object.assign(globalThis, { updated: bench.expect(1).then(() => Date.now()) }));
    await sleep(BETWEEN_SAVES_MS);
    const began = Date.now();
    fs.writeFileSync(path.join(app.folder, name), workload.tree[name].replace(text, `Edit ${run}`));
    times.push((await page.evaluate(() => updated)) - began);
    assert.equal(await page.locator(`[data-part=${id}] > p`).textContent(), `Edit ${run}`);
  }
  await page.close();
  app.stop();
  return median(times);
}

export async function benchAuthoring(browser, { modules, seed }, runs) {
  const workload = createWorkload({ modules, seed });
  const samples = { check: [], build: [], dev: [], vite: [] };
  for (let run = 0; run < runs; run++) {
    const [root, plain] = [createFolder(workload.tree), createFolder(workload.plainViteApp)];
    const timeCommand = (...args) => elapsed(async () => assert.equal((await runCommand(...args)).status, 0));
    samples.dev.push(await timeFirstPage(browser, workload, () => startApp({ mode: "dev", root })));
    samples.vite.push(
      await timeFirstPage(browser, workload, () =>
        startProgram(VITE, ["--port", "0", "--host", "127.0.0.1"], { cwd: plain }),
      ),
    );
    samples.check.push(await timeCommand("check", root));
    samples.build.push(await timeCommand("build", root, "--out", createFolder()));
  }
  const save = await timeSaves(browser, workload, runs);
  const largeSave = await timeSaves(browser, createWorkload({ modules: modules * 10, seed }), runs);

  const row = (time, against, base, target) => ({
    ms: round(time),
    against: `${against}: ${round(base)}`,
    ratio: round(time / base),
    target: verdict(`${target}×`, time / base <= target),
  });
  return {
    "Save to painted update": row(save, "budget", 100, 1),
    [`The same at ${modules * 10} modules`]: row(largeSave, `${modules} modules`, save, 2),
    "seamwork check": row(median(samples.check), "seamwork build", median(samples.build), 1),
    "Start of dev to first page": row(median(samples.dev), "plain Vite", median(samples.vite), 2),
  };
}
