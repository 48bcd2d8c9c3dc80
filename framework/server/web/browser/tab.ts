// One page of a session: what it is loading, and what has happened to it.
import { setTimeout as pause } from "node:timers/promises";
import type { CDPSession, Page, Request } from "playwright-core";

/** How long a page gets to answer an action: to render, or to start a navigation. */
const REACTION_MS = 100;
const POLL_MS = 25;

export class Tab {
  readonly page: Page;
  readonly cdp: CDPSession;
  /** The navigation that has failed since this was cleared. */
  failed: Request | undefined;
  /** How often the page has called `window.open`, or the like. */
  windowsAsked = 0;
  readonly #loadingFrames = new Set<string>();

  static async of(page: Page, note: (text: string) => void): Promise<Tab> {
    const tab = new Tab(page, await page.context().newCDPSession(page), note);
    await tab.cdp.send("Page.enable");
    return tab;
  }

  constructor(page: Page, cdp: CDPSession, note: (text: string) => void) {
    this.page = page;
    this.cdp = cdp;
    cdp.on("Page.frameStartedLoading", ({ frameId }) => this.#loadingFrames.add(frameId));
    cdp.on("Page.frameStoppedLoading", ({ frameId }) => this.#loadingFrames.delete(frameId));
    cdp.on("Page.frameDetached", ({ frameId }) => this.#loadingFrames.delete(frameId));
    cdp.on("Page.windowOpen", () => this.windowsAsked++);

    page.on("requestfailed", (request) => {
      // A download, an answer without a page, or a navigation that another has overtaken.
      const isGivenUp = request.failure()?.errorText === "net::ERR_ABORTED";
      if (this.#isOwnNavigation(request) && !isGivenUp) this.failed = request;
    });
    page.on("response", (response) => {
      const status = response.status();
      if (status >= 400 && this.#isOwnNavigation(response.request())) note(`The page answered ${status}.`);
    });
    page.on("download", (download) => note(`${download.url()} is a download, and the browser takes none.`));
    page.on("crash", () => void page.close().catch(() => {}));
  }

  /** Waits for what a step has set off. Gives whether that has loaded by `deadline`. */
  async settle(deadline: number, signal: AbortSignal, isBusy = (): boolean => false): Promise<boolean> {
    await pause(REACTION_MS, undefined, { signal });
    while (!this.page.isClosed() && (this.#loadingFrames.size > 0 || isBusy())) {
      if (performance.now() >= deadline) return false;
      await pause(POLL_MS, undefined, { signal });
    }
    return true;
  }

  #isOwnNavigation(request: Request): boolean {
    try {
      return request.isNavigationRequest() && request.frame() === this.page.mainFrame();
    } catch {
      // A request may come before its frame.
      return false;
    }
  }
}
