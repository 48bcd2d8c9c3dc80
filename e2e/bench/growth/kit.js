import assert from "node:assert/strict";
import { mountApp } from "seamwork/testing";
import { createFolder, startApp, visit } from "seamwork/testing/playwright";
import { createWorkload } from "../workload.js";

async function mounting({ size, seed, time }) {
  const { tree, bootParts } = createWorkload({ modules: size, seed });
  const mountAndClose = async (root) => {
    const app = await mountApp({ root });
    assert.equal(document.querySelectorAll("[data-part]").length, bootParts.length);
    await app.close();
  };
  let root;
  const prepare = () => {
    root = createFolder(tree);
  };
  globalThis.bench = { ready() {} };
  await time("the first mountApp", () => mountAndClose(root), { prepare });
  await time("a later mountApp", () => mountAndClose(root));
}

async function starting({ size, seed, time, browser }) {
  const { tree, bootParts } = createWorkload({ modules: size, seed });
  const root = createFolder(tree);
  for (const mode of ["dev", "serve", "build"]) {
    await time(`startApp and visit, ${mode}`, async () => {
      const [app, page] = await Promise.all([startApp({ root, mode }), browser.newPage()]);
      await page.addInitScript("globalThis.bench = { ready() {} }");
      await visit(page, app.url);
      await page
        .locator("[data-part]")
        .nth(bootParts.length - 1)
        .waitFor();
      await page.close();
      app.stop();
    });
  }
}

export const KIT = {
  "N modules, Vitest": [400, mounting],
  "N modules, Playwright": [400, starting],
};
