// Playwright cannot drive a stock Firefox. This folder gives the specs as much of its API as they use, on Puppeteer.
import { EventEmitter } from "node:events";
import { findFirefox } from "../../../scripts/firefox.mjs";
import { Page } from "./page.js";

const PREFERENCES = {
  // Tests talk to their own servers and nothing else.
  "network.dns.disabled": true,
  // Starting a process for each test would take longer than the tests.
  "dom.ipc.processCount": 1,
  "dom.ipc.keepProcessesAlive.web": 1,
  "dom.ipc.processPrelaunch.enabled": false,
};

export async function launchFirefox() {
  const { launch } = await import("puppeteer-core");
  const browser = await launch({ browser: "firefox", executablePath: findFirefox(), extraPrefsFirefox: PREFERENCES });
  return {
    newContext: async () => new Context(await browser.createBrowserContext()),
    close: () => browser.close(),
  };
}

class Context extends EventEmitter {
  #context;
  #pages = [];
  #initScripts = [];

  constructor(context) {
    super();
    this.#context = context;
  }

  async newPage() {
    const tab = await this.#context.newPage();
    tab.on("console", (message) => {
      const type = message.type() === "warn" ? "warning" : message.type();
      this.emit("console", { type: () => type, text: () => message.text() });
    });
    tab.on("pageerror", ({ message }) => {
      // Firefox also logs each load that fails, but with no kind of error in front.
      const thrown = /^(?:\w*Error|uncaught exception): (.*)/s.exec(message)?.[1];
      if (thrown !== undefined) this.emit("weberror", { error: () => ({ message: thrown }) });
    });

    const page = new Page(tab, this);
    for (const script of this.#initScripts) await page.addInitScript(script);
    this.#pages.push(page);
    return page;
  }

  pages() {
    return this.#pages.filter(({ tab }) => !tab.isClosed());
  }

  /** For the pages that are opened from now on. */
  addInitScript(script) {
    this.#initScripts.push(script);
  }

  async setOffline(isOffline) {
    for (const { tab } of this.pages()) await tab.setOfflineMode(isOffline);
  }

  close() {
    return this.#context.close();
  }
}
