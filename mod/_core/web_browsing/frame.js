import { BLANK } from "./address.js";
import { keepTargetsInside, watchDepartures } from "./departures.js";
import { createRefs, pageOf } from "./page/page.js";
import { TIME_LIMIT_MS } from "./waiting.js";

/** Without `allow-top-navigation`, neither the page nor a pop-up that it opens can navigate the app. */
const SANDBOX = "allow-scripts allow-same-origin allow-forms allow-modals allow-popups allow-downloads";

const withoutHash = (url) => url.split("#")[0];

/** The iframe of one window. It keeps `trail`, `title`, `isLoading` and `isReadable` of the window's state true. */
export class Frame {
  #state;
  #holder;
  #iframe;
  #refs = createRefs();
  #watched;
  /** Where the page has set out for by itself, until it arrives. */
  #departure;
  #giveUp;

  constructor(state, holder) {
    this.#state = state;
    this.#holder = holder;
    this.load();
  }

  /** Loads the trail's address in a new iframe: that works on any origin, and adds nothing to the tab's history. */
  load() {
    const { id, trail } = this.#state;
    this.#iframe = Object.assign(document.createElement("iframe"), { title: `Page of window ${id}`, sandbox: SANDBOX });
    this.#iframe.src = trail.current;
    this.#iframe.addEventListener("load", () => this.#arrive());
    this.#stay();
    Object.assign(this.#state, { title: "", isLoading: true, isReadable: false });
    this.#holder.replaceChildren(this.#iframe);
  }

  /** As `load`, but a page is kept if only its hash is to change. */
  follow() {
    const address = this.#state.trail.current;
    const shown = this.#iframe.contentDocument?.URL ?? "";
    const isSamePage = address.includes("#") && withoutHash(address) === withoutHash(shown);
    if (isSamePage && !this.#state.isLoading) this.#iframe.contentWindow.location.replace(address);
    else this.load();
  }

  /** `null` on another origin, and `undefined` until the first answer has come. */
  get document() {
    const shown = this.#iframe.contentDocument;
    const isPlaceholder = shown?.URL === BLANK && this.#state.isLoading && this.#state.trail.current !== BLANK;
    return isPlaceholder ? undefined : shown;
  }

  get isLeaving() {
    return this.#state.isLoading && this.#departure !== undefined;
  }

  page() {
    const { id, trail } = this.#state;
    this.refresh();
    if (this.document) return pageOf(this.document, this.#refs);
    if (this.document === undefined) throw new Error(`Window ${id} has had no answer from ${trail.current} yet.`);
    throw new Error(
      `A web page cannot read another origin. Window ${id} went to ${trail.current}, and now shows another origin or ` +
        "a page that failed to load. It can still be listed, navigated and closed.",
    );
  }

  /** Catches up with the page. One that is still loading can be read, and so is watched too. */
  refresh() {
    const shown = this.document;
    Object.assign(this.#state, { title: shown?.title ?? "", isReadable: Boolean(shown) });
    if (shown === this.#watched) return;
    this.#watched = shown;
    this.#record(shown);
    if (shown) this.#watch(shown.defaultView);
  }

  #record(shown) {
    const { trail } = this.#state;
    const url = shown?.URL ?? this.#departure?.url;
    // Without a departure, this is the end of a redirect.
    if (url && this.#departure && !this.#departure.isReplacement) trail.add(url);
    else if (url) trail.replace(url);
    this.#forgetDeparture();
  }

  #arrive() {
    this.#state.isLoading = false;
    this.refresh();
    // Whatever a page of another origin does next is a step of its own.
    if (!this.document) this.#departure = {};
  }

  #watch(view) {
    keepTargetsInside(view);
    const onStay = () => this.#departure && this.#stay();
    watchDepartures(view, { onLeave: (departure) => this.#leave(departure), onStay });
    view.navigation?.addEventListener("currententrychange", ({ navigationType }) => {
      if (navigationType === "replace") this.#state.trail.replace(view.location.href);
      else this.#state.trail.add(view.location.href);
    });
    const changes = { subtree: true, childList: true, characterData: true };
    if (view.document.head) new MutationObserver(() => this.refresh()).observe(view.document.head, changes);
  }

  #leave(departure) {
    this.#forgetDeparture();
    this.#departure = departure;
    this.#state.isLoading = true;
    // An answer without a page leaves the old one in place, and no event says so.
    this.#giveUp = setTimeout(() => Object.assign(this.#state, { isLoading: false }), TIME_LIMIT_MS);
  }

  #stay() {
    this.#forgetDeparture();
    this.#state.isLoading = false;
  }

  #forgetDeparture() {
    clearTimeout(this.#giveUp);
    this.#departure = undefined;
  }
}
