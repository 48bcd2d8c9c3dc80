import { loadPositions, savePositions } from "./positions.js";
import { formatRoute, HOME, parseRoute, tagOf, viewOf } from "./route.js";
import { scrollToPlace, stopScrolling } from "./scroll.js";

const isReturning = history.state?.routerDepth !== undefined;
const positions = isReturning ? loadPositions() : new Map();
let depth = history.state?.routerDepth ?? 0;
let followedUrl;

/** The route in the address. A plain `#section` is a place in the route that is showing, and the address is made to say both. */
function readAddress({ path, params }) {
  const { hash } = location;
  const href = hash === "" || hash.startsWith("#/") ? undefined : formatRoute(path, params) + hash;
  // Safari throws once a page has changed its history 100 times in a few seconds.
  if (href || history.state?.routerDepth !== depth) {
    history.replaceState({ ...history.state, routerDepth: depth }, "", href && new URL(href, location.href));
  }
  followedUrl = location.href;
  const { anchor, ...route } = parseRoute(location.hash);
  return { route, place: positions.get(depth) ?? (anchor || 0) };
}

const first = readAddress(parseRoute());
/** Where to scroll to once the next view is in place. */
let pendingPlace = first.place;

export const router = space.fw.createStore("router", {
  current: first.route,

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
  if (pendingPlace !== undefined) scrollToPlace(pendingPlace);
  pendingPlace = undefined;
}

function rememberPosition() {
  if (pendingPlace === undefined) positions.set(depth, scrollY);
}

/** Catches up with the address, whether a link, the back button or `goTo` changed it. */
function follow() {
  const known = history.state?.routerDepth;
  const isReplacement = known === depth;
  stopScrolling();
  rememberPosition();
  depth = known ?? depth + 1;
  if (known === undefined || isReplacement) positions.delete(depth);
  // A browser keeps only so many entries, and nobody can go back to one that it has dropped.
  positions.delete(depth - history.length);

  const previousView = router.view;
  const { route, place } = readAddress(router.current);
  router.current = route;
  if (router.view !== previousView) pendingPlace = place;
  // A filter that a view keeps in its parameters must not move the page.
  else if (!isReplacement || place !== 0) scrollToPlace(place);
}

history.scrollRestoration = "manual";
addEventListener("popstate", follow);
// A browser has sent `popstate` by now, but the test kit's DOM has not.
addEventListener("hashchange", () => location.href === followedUrl || follow());
addEventListener("pagehide", () => {
  rememberPosition();
  savePositions(positions);
});
