import { createRequire } from "node:module";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { GlobalRegistrator } from "@happy-dom/global-registrator";
import { Markup } from "../compiler/markup.ts";
import type { Site } from "../compiler/site.ts";
import { MANIFEST_ID, type Manifest, toInertJson } from "../core/wire.ts";
import { FILES_PATH } from "../home/protocol.ts";
import type { Files } from "./folders.ts";
import { mendHappyDom, parseMarkup } from "./mend-happy-dom.ts";
import { createHome } from "./node-home.ts";
import { IMPORT_GLOBAL, NodeSite, ORIGIN } from "./node-site.ts";
import { pausingObserver } from "./pausing-observer.ts";

/** Turns of a millisecond, so that only waiting counts, and a large page on a slow machine does not fail. */
const MAX_TURNS = 3000;
/** Longer than any of the runtime's own waits for a frame. */
const QUIET_TURNS = 4;

/** happy-dom leaves these as Node has them, so they would outlive a page. */
const NODE_GLOBALS = { BroadcastChannel, PerformanceObserver };

type Import = (url: string) => Promise<unknown>;

// happy-dom would fetch these from the network, and runs no classic script.
const SETTINGS = {
  disableJavaScriptFileLoading: true,
  disableCSSFileLoading: true,
  handleDisabledFileLoadingAsSuccess: true,
};

const nativeImport: Import = createRequire(import.meta.url)("./native-import.cjs");

/** What a test may have faked before it mounts, as it was when this file was loaded. */
const UNFAKED = Object.fromEntries(
  ["fetch", "setTimeout", "clearTimeout", "setInterval", "clearInterval"].map((name) => [
    name,
    Reflect.get(globalThis, name),
  ]),
);

/** A page of a compiled app, in a happy-dom window that has taken over the globals. */
export class NodePage {
  readonly #files: NodeSite;
  readonly #answerFiles: ReturnType<typeof createHome>;
  /** The page up to its body's content, and that content. */
  readonly #head: string;
  readonly #body: string;
  readonly #scripts: string[];
  readonly #ownGlobals = new Set(Object.keys(globalThis));
  readonly #observers: { disconnect(): void }[] = [];
  #inFlight = 0;
  #changes = 0;

  constructor(site: Site, name: string, home?: Files) {
    this.#answerFiles = createHome(home);
    const html = site.files.get(name);
    if (typeof html !== "string") throw new Error(`The app has no page ${name}.`);
    const markup = new Markup(html, true);
    const data = markup.tags.find((tag) => tag.attributes.get("id") === MANIFEST_ID);
    const manifest: Manifest = JSON.parse(data?.text ?? "");
    data?.replace(
      `<script type="application/json" id="${MANIFEST_ID}">${toInertJson({ ...manifest, hasServer: false, services: ["files"] })}</script>`,
    );

    this.#files = new NodeSite(site, manifest.root);
    const bodyStart = markup.tags.find((tag) => tag.name === "body")?.place.startTag?.endOffset ?? 0;
    this.#head = markup.edited.slice(0, bodyStart);
    this.#body = markup.edited.slice(bodyStart);
    this.#scripts = markup.tags.flatMap((tag) => (tag.scriptKind === "module" && tag.attributes.get("src")) || []);
  }

  /** `prepare` may change the document before any script runs. */
  async open(address: string, prepare: () => void): Promise<void> {
    const current = Object.keys(UNFAKED).map((name) => [name, Reflect.get(globalThis, name)]);
    const fakes = Object.fromEntries(current.filter(([name, value]) => value !== UNFAKED[name]));
    GlobalRegistrator.register({ url: ORIGIN + address, settings: SETTINGS });
    mendHappyDom();
    Object.assign(globalThis, fakes);
    const networkFetch = globalThis.fetch;
    const observers = this.#observers;
    Object.assign(globalThis, {
      fetch: (input: string | URL | Request, init?: RequestInit) => {
        if (String(input).startsWith(ORIGIN) && String(input).endsWith(FILES_PATH))
          return this.#track(this.#answerFiles(init));
        const response = this.#files.respond(input instanceof Request ? input.url : String(input));
        const isForApp = response && (response.ok || !fakes.fetch);
        return this.#track(Promise.resolve(isForApp ? response : networkFetch(input, init)));
      },
      MutationObserver: pausingObserver(MutationObserver),
      // There is no other tab, and an open channel would keep the process alive and hear later pages.
      BroadcastChannel: class extends EventTarget {
        postMessage(): void {}
        close(): void {}
      },
      PerformanceObserver: class extends NODE_GLOBALS.PerformanceObserver {
        constructor(callback: ConstructorParameters<typeof PerformanceObserver>[0]) {
          super(callback);
          observers.push(this);
        }
      },
      [IMPORT_GLOBAL]: async (load: Import, importer: string, specifier: string) =>
        this.#track(load(this.#files.resolve(String(specifier), importer))),
    });
    document.write(this.#head);
    document.body.replaceChildren(parseMarkup(this.#body));
    prepare();
    new MutationObserver(() => this.#changes++).observe(document, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });

    // As in a browser, the boot script comes first, and Alpine waits until the page's own have run.
    Object.defineProperty(document, "readyState", { value: "interactive", configurable: true });
    for (const src of this.#scripts) await this.import(src);
    Reflect.deleteProperty(document, "readyState");
    document.dispatchEvent(new Event("DOMContentLoaded"));
  }

  import(specifier: string): Promise<unknown> {
    return this.#track(nativeImport(this.#files.resolve(specifier)));
  }

  async settled(): Promise<void> {
    for (let turn = 0, quiet = 0, seen = -1; quiet < QUIET_TURNS; seen = this.#changes) {
      if (turn++ === MAX_TURNS) throw new Error("The page does not settle. A script, hook or faked timer is pending.");
      // On Node's own clock, which a test's fake timers leave alone.
      await sleep(1);
      await nextTurn();
      const isIdle = this.#inFlight === 0 && seen === this.#changes && space.inspect.isSettled();
      quiet = isIdle ? quiet + 1 : 0;
    }
  }

  async close(): Promise<void> {
    // While the globals are still there, since the page reacts to being emptied.
    await Reflect.get(globalThis, "happyDOM").close();
    for (const observer of this.#observers) observer.disconnect();
    await nextTurn();
    await GlobalRegistrator.unregister();
    this.#files.remove();
    Object.assign(globalThis, NODE_GLOBALS);
    for (const name of Object.keys(globalThis))
      if (!this.#ownGlobals.has(name)) Reflect.deleteProperty(globalThis, name);
  }

  #track<T>(work: Promise<T>): Promise<T> {
    this.#inFlight++;
    return work.finally(() => this.#inFlight--);
  }
}
