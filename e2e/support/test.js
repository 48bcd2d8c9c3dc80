import { test as base, startApp, visit } from "seamwork/testing/playwright";
import { launchFirefox } from "./firefox/browser.js";
import { expect } from "./firefox/expect.js";
import { page as pageWith } from "./folders.js";

export { expect, visit };

/** The kit's test, which fails on any diagnostic that it has not asked for, with what these specs share. */
export const test = base.extend({
  mode: ["serve", { option: true, scope: "worker" }],

  browser: [
    async ({ playwright, browserName }, use) => {
      const browser = await (browserName === "firefox" ? launchFirefox() : playwright.chromium.launch());
      await use(browser);
      await browser.close();
    },
    { scope: "worker" },
  ],

  context: async ({ browser }, use) => {
    const context = await browser.newContext();
    await context.addInitScript(() => {
      globalThis.log = [];
    });
    await use(context);
    await context.close();
  },

  /** Starts an app of the test's own, in the project's mode. */
  start: async ({ mode, context }, use) => {
    const apps = [];
    await use(async (files, options) => {
      apps.push(await startApp({ mode, files: { "index.html": pageWith(), ...files }, ...options }));
      return apps.at(-1);
    });
    // Pages first, or one that is still loading would report the server's end.
    await Promise.all(context.pages().map((page) => page.close()));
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
    site: async ({ mode }, use) => {
      running ??= startApp({ mode, files });
      await use(await running);
    },
    page: async ({ page, site, reported: _ }, use) => {
      await visit(page, site.url);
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
