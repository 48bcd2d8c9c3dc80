import assert from "node:assert/strict";
import fs from "node:fs";

export const NETWORK = { offline: false, latency: 40, downloadThroughput: 2.5e6, uploadThroughput: 1.25e6 };
const IN_PAGE = fs.readFileSync(new URL("in-page.js", import.meta.url), "utf8");
const ROWS = 1000;

export async function openPage(browser, bootParts) {
  const page = await browser.newPage();
  await page.addInitScript(`${IN_PAGE}\nglobalThis.booted = bench.expect(${bootParts});`);
  return page;
}

async function timeCalls(page, url) {
  return {
    bare: await page.evaluate((address) => bench.calls(address, "bare", 1), url),
    hooked: await page.evaluate((address) => bench.calls(address, "hooked", 7), url),
  };
}

/** Another library's calls, on a page of the floor's host. */
export async function measurePeer(browser, url, name) {
  const page = await openPage(browser, 0);
  await page.goto(url);
  const figures = await timeCalls(page, `/assets/${name}.js`);
  await page.close();
  return figures;
}

/** One run through every figure, with an empty cache. Checks that the page shows the right things. */
export async function measure(browser, url, workload) {
  const page = await openPage(browser, workload.bootParts.length);
  const devtools = await page.context().newCDPSession(page);
  const traffic = { requests: 0, transfer: 0 };
  devtools.on("Network.loadingFinished", ({ encodedDataLength }) => {
    traffic.requests++;
    traffic.transfer += encodedDataLength / 1000;
  });
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", NETWORK);

  async function visit() {
    await page.goto(url, { waitUntil: "domcontentloaded" });
    const time = await page.evaluate(() => booted);
    assert.deepEqual(await page.evaluate(() => bench.parts("body")), workload.bootParts);
    return time;
  }
  const figures = { firstVisit: await visit(), ...traffic };
  figures.secondVisit = await visit();
  const isProduct = await page.evaluate(() => Boolean(globalThis.space));

  figures.view = await page.evaluate((parts) => bench.open("view", parts), workload.viewParts.length);
  assert.deepEqual(await page.evaluate(() => bench.parts("#stage")), workload.viewParts);
  Object.assign(figures, await timeCalls(page, isProduct ? "/mod/bench/app/calls.js" : "/assets/calls.js"));
  figures.churn = await page.evaluate(() => bench.churn(500, 200));

  if (isProduct) {
    const { first, later, listed } = await page.evaluate(() => bench.catalog());
    assert.equal(listed, workload.listedSkills);
    Object.assign(figures, { firstCatalog: first, laterCatalog: later });
  }

  for (const rows of [1, ROWS]) {
    figures.list = await page.evaluate((count) => Object.assign(bench, { rows: count }).open("list", count * 3), rows);
  }
  const cells = Array.from({ length: ROWS * 3 }, (_, index) => String(Math.floor(index / 3) + 1 + (index % 3)));
  assert.deepEqual(await page.locator("[data-cell]").allTextContents(), cells);
  await page.close();
  return figures;
}
