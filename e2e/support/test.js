import { test as base, expect } from "@playwright/test";
import { createFolder, page as pageWith } from "./folders.js";
import { startApp } from "./product.js";

export { expect };

/** Opens an address, and waits until Alpine has started. */
export async function visit(page, url) {
  await page.goto(url);
  await page.locator("html[data-space-started]").waitFor({ state: "attached" });
}

/** Every test fails on a report or an uncaught error that it has not asked for through `reported`. */
export const test = base.extend({
  mode: ["serve", { option: true, scope: "worker" }],

  reported: [
    async ({ context }, use) => {
      const lines = [];
      const wanted = [];
      context.on("console", (message) => message.text().startsWith("[seamwork]") && lines.push(message.text()));
      context.on("weberror", (error) => lines.push(`Uncaught: ${error.error().message}`));
      await context.addInitScript(() => {
        globalThis.log = [];
      });

      await use(async (pattern, options) => {
        wanted.push(pattern);
        await expect.poll(() => lines, options).toContainEqual(expect.stringMatching(pattern));
        return lines.filter((line) => pattern.test(line));
      });
      expect(lines.filter((line) => !wanted.some((pattern) => pattern.test(line)))).toEqual([]);
    },
    { auto: true },
  ],

  /** Starts an app of the test's own, in the project's mode. */
  start: async ({ mode }, use) => {
    const apps = [];
    await use(async (files, flags) => {
      apps.push(await startApp(mode, createFolder({ "index.html": pageWith(), ...files }), flags));
      return apps.at(-1);
    });
    for (const app of apps) app.stop();
  },

  stage: ({ page }, use) => use(page.locator("#stage")),

  /** Replaces what is on the stage. */
  mount: ({ stage }, use) =>
    use((html) =>
      stage.evaluate((element, markup) => {
        element.innerHTML = markup;
      }, html),
    ),

  /** Waits until what the page has pushed to its `log` is as expected. */
  logged: ({ page }, use) => use((entries) => expect.poll(() => page.evaluate(() => log)).toEqual(entries)),

  /** The paths that the page has requested since the test began. */
  requests: ({ page }, use) => {
    const paths = [];
    page.on("request", (request) => paths.push(new URL(request.url()).pathname));
    return use(paths);
  },
});

/**
 * One app for a whole spec file. Each test adds its files just above itself with `given`,
 * and gets a page that has booted.
 */
export function sharedApp(initialFiles = {}) {
  const files = { "index.html": pageWith(), ...initialFiles };
  let running;
  const suite = test.extend({
    app: async ({ mode }, use) => {
      running ??= startApp(mode, createFolder(files));
      await use(await running);
    },
    page: async ({ page, app, reported: _ }, use) => {
      await visit(page, app.url);
      await use(page);
    },
  });
  suite.afterAll(async () => {
    (await running)?.stop();
    running = undefined;
  });
  return { test: suite, given: (more) => Object.assign(files, more) };
}

/** Lets the page run for a few frames, for a test that shows that something does not happen. */
export function settle(page) {
  return page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 150)));
}

export function seam(id, fallback = "") {
  return `<x-extension id="${id}">${fallback}</x-extension>`;
}

export function component(path, attributes = "") {
  return `<x-component path="${path}" ${attributes}></x-component>`;
}
