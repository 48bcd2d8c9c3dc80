import { Locator } from "./locator.js";

export class Page {
  #context;

  /** `tab` is Puppeteer's page. */
  constructor(tab, context) {
    this.tab = tab;
    this.#context = context;
    for (const name of ["goto", "reload", "url", "close", "on", "addScriptTag", "waitForFunction"]) {
      this[name] = (...args) => tab[name](...args);
    }
  }

  evaluate(work, value) {
    // Puppeteer refuses an object that has no prototype.
    return this.tab.evaluate(work, structuredClone(value));
  }

  context() {
    return this.#context;
  }

  locator(css) {
    return new Locator(this.tab).locator(css);
  }

  getByRole(role) {
    return new Locator(this.tab).getByRole(role);
  }

  addInitScript(script) {
    return this.tab.evaluateOnNewDocument(script);
  }

  waitForResponse(wanted) {
    return this.tab.waitForResponse(wanted instanceof RegExp ? (response) => wanted.test(response.url()) : wanted);
  }

  async route(matches, handle) {
    await this.tab.setRequestInterception(true);
    this.tab.on("request", (request) => {
      // A request may be gone with its page before it is answered.
      const unlessGone = (answer) => answer.catch(() => {});
      const route = {
        abort: () => unlessGone(request.abort()),
        continue: () => unlessGone(request.continue()),
        fulfill: (reply) => unlessGone(request.respond({ status: 200, body: "", ...reply })),
      };
      return matches(new URL(request.url())) ? handle(route) : route.continue();
    });
  }

  request = {
    async get(url) {
      const response = await fetch(url);
      return { ok: () => response.ok, text: () => response.text() };
    },
  };

  clock = {
    install: () => Promise.all([this.addInitScript(installClock), this.evaluate(installClock)]),
    runFor: (ms) => this.evaluate((time) => globalThis.runClockFor(time), ms),
  };
}

/** Runs in the page. Timers go on as ever, and can also be brought forward. */
function installClock() {
  const { setTimeout: start, clearTimeout: clear } = globalThis;
  const timers = new Map();
  let skipped = 0;
  const now = () => performance.now() + skipped;

  globalThis.clearTimeout = (id) => {
    timers.delete(id);
    clear(id);
  };
  globalThis.setTimeout = (task, delay = 0) => {
    const run = () => {
      clearTimeout(id);
      task();
    };
    const id = start(run, delay);
    timers.set(id, { run, due: now() + delay });
    return id;
  };
  globalThis.runClockFor = async (ms) => {
    const end = now() + ms;
    for (;;) {
      const [next] = [...timers.values()].sort((a, b) => a.due - b.due);
      skipped += Math.max(0, Math.min(next?.due ?? end, end) - now());
      if (!next || next.due > end) return;
      next.run();
      await new Promise((resolve) => start(resolve));
    }
  };
}
