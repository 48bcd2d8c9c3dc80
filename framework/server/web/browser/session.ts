// A browser context with its proxy: cookies, storage and pages that no other session sees.
import type { BrowserContext, Dialog, Page } from "playwright-core";
import { excerpt } from "../../../agent/excerpt.ts";
import { hostOf, portOf } from "../../../compiler/web-config.ts";
import { AddressRefused, explainFailure } from "../connect.ts";
import { leaseChromium, NO_BYPASS } from "./chromium.ts";
import { startProxy } from "./proxy.ts";
import { Tab } from "./tab.ts";
import type { RefCounter } from "./world.ts";

const MAX_TABS = 5;
const MAX_NOTES = 10;
const MAX_NOTE_CHARACTERS = 400;
const MAX_FAILURES_KEPT = 100;

const placeOf = (url: URL): string => `${hostOf(url)} ${portOf(url)}`;

export class Session {
  readonly refs: RefCounter = { next: 1 };
  /** The answer to the page's `confirm` and `prompt`. */
  confirms = false;
  /** How many pages are ready or have been turned away, the first included. */
  pagesSeen = 0;
  readonly #tabs: Tab[] = [];
  readonly #notes = new Set<string>();
  /** Why the proxy could not connect, which Chromium is not told. */
  readonly #failures = new Map<string, string>();
  readonly #ending = new AbortController();
  readonly #lease = leaseChromium();
  readonly #context: Promise<BrowserContext>;
  readonly ready: Promise<void>;
  #closed: Promise<void> | undefined;

  constructor(allow: () => string[]) {
    this.#context = this.#openContext(allow);
    this.ready = this.#context.then(async (context) => {
      context.on("dialog", (dialog) => void this.#answer(dialog).catch(() => {}));
      await this.#adopt(await context.newPage());
      context.on("page", (page) => void this.#adopt(page).catch(() => {}));
    });
    // It may be closed before any step has asked.
    this.ready.catch(() => {});
  }

  /** The newest page that is still open. None is left after a crash. */
  get tab(): Tab | undefined {
    return this.#tabs.findLast(({ page }) => !page.isClosed());
  }

  note(text: string): void {
    if (this.#notes.size < MAX_NOTES) this.#notes.add(excerpt(text, 0, MAX_NOTE_CHARACTERS));
  }

  /** What has happened since the last time, beside the page's text. */
  takeNotes(): string[] {
    const notes = [...this.#notes];
    this.#notes.clear();
    return notes;
  }

  explain(url: URL, errorText = ""): string {
    const known = errorText.includes("SOCKS") ? this.#failures.get(placeOf(url)) : undefined;
    return known ?? `${url.href} did not load: ${errorText}.`;
  }

  close(): Promise<void> {
    this.#closed ??= (async () => {
      this.#ending.abort();
      await this.#context.then((context) => context.close()).catch(() => {});
      await this.#lease.release();
    })();
    return this.#closed;
  }

  async #openContext(allow: () => string[]): Promise<BrowserContext> {
    const browser = await this.#lease.browser;
    const { signal } = this.#ending;
    const server = await startProxy({ allow, signal, onFailure: (url, error) => this.#noteFailure(url, error) });
    return browser.newContext({ proxy: { server, bypass: NO_BYPASS }, acceptDownloads: false });
  }

  #noteFailure(url: URL, error: unknown): void {
    const reason = explainFailure(url, error);
    if (this.#failures.size >= MAX_FAILURES_KEPT) this.#failures.clear();
    this.#failures.set(placeOf(url), reason);
    if (error instanceof AddressRefused) this.note(reason);
  }

  async #adopt(page: Page): Promise<void> {
    try {
      if (page.context().pages().length > MAX_TABS) {
        this.note(`The page opened another window, and ${MAX_TABS} are the most.`);
        return await page.close();
      }
      if (this.tab) this.note('The page opened this in a new window. "back" returns from it.');
      this.#tabs.push(await Tab.of(page, (text) => this.note(text)));
    } finally {
      this.pagesSeen++;
    }
  }

  #answer(dialog: Dialog): Promise<void> {
    const type = dialog.type();
    const message = JSON.stringify(dialog.message().slice(0, 200));
    if (type === "beforeunload") return dialog.accept();
    if (type === "alert") this.note(`The page said ${message}.`);
    else
      this.note(`The page asked ${message}, and got ${this.confirms ? "OK" : 'Cancel. For OK, pass "confirm": true'}.`);
    return this.confirms ? dialog.accept(dialog.defaultValue()) : dialog.dismiss();
  }
}
