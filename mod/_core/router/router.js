import { formatRoute, HOME, parseRoute, tagOf, viewOf } from "./route.js";
import { restoreScroll, stopRestoring } from "./scroll.js";

/** Scroll positions, by the depth of their history entry. */
const positions = new Map();
let depth = history.state?.routerDepth ?? 0;
/** Where to scroll to once the next view is in place. */
let pendingTop = history.state?.routerTop ?? 0;

/** A hash such as `#details` points into the view that is showing. */
function isRoute(hash) {
  return hash === "" || hash.startsWith("#/");
}

function stamp(fields) {
  history.replaceState({ ...history.state, ...fields }, "");
}

export const router = space.fw.createStore("router", {
  current: parseRoute(isRoute(location.hash) ? location.hash : ""),

  get view() {
    return viewOf(this.current.path);
  },

  get tag() {
    return tagOf(this.current.path);
  },

  createHref(path, { params } = {}) {
    return formatRoute(path, params);
  },

  goTo(path, { params, replace = false } = {}) {
    const href = formatRoute(path, params);
    const oldURL = location.href;
    if (href === location.hash) return;
    const url = new URL(href, oldURL);
    if (replace) history.replaceState({ routerDepth: depth }, "", url);
    else history.pushState(null, "", url);
    follow();
    dispatchEvent(new HashChangeEvent("hashchange", { oldURL, newURL: location.href }));
  },

  replaceTo(path, { params } = {}) {
    router.goTo(path, { params, replace: true });
  },

  /** Never leaves the app: on its first entry, this goes to `fallback`. */
  back(fallback = HOME) {
    if (depth > 0) history.back();
    else router.replaceTo(fallback);
  },

  getParam(name, fallback = "") {
    return Object.hasOwn(router.current.params, name) ? router.current.params[name] : fallback;
  },
});

/** Called by the router's view when a route's content is in place. */
export function viewIsShown() {
  if (pendingTop !== undefined) restoreScroll(pendingTop);
  pendingTop = undefined;
}

/** Catches up with the address, whether a link, the back button or `goTo` changed it. */
function follow() {
  const known = history.state?.routerDepth;
  const isReplacement = known === depth;
  stopRestoring();
  if (pendingTop === undefined) positions.set(depth, scrollY);
  depth = known ?? depth + 1;
  if (known === undefined) positions.delete(depth);

  const previous = router.current;
  // The entry of an in-page link remembers its route, for when it is gone back to from another.
  const hash = isRoute(location.hash) ? location.hash : history.state?.routerHash;
  if (hash !== undefined) router.current = parseRoute(hash);
  stamp({ routerDepth: depth, routerHash: formatRoute(router.current.path, router.current.params) });

  const top = isReplacement ? 0 : (positions.get(depth) ?? history.state.routerTop ?? 0);
  if (router.view !== viewOf(previous.path)) pendingTop = top;
  else if (hash !== undefined && !isReplacement) restoreScroll(top);
}

history.scrollRestoration = "manual";
stamp({ routerDepth: depth });
addEventListener("popstate", follow);
addEventListener("beforeunload", () => stamp({ routerTop: scrollY }));
