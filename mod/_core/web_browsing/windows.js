// The open windows, for the person's controls and for `space.browser` alike.
import { resolveAddress } from "./address.js";
import { Frame } from "./frame.js";
import { firstBox } from "./geometry.js";
import { createTrail } from "./trail.js";

const MAX_WINDOWS = 20;

/** `windows` never changes its order, because a frame that is moved in the DOM reloads. `layer` stacks them. */
export const desk = space.fw.createStore("webBrowsing", { windows: [], isDragging: false });

/** By id. Outside the store, whose proxies would not reach a frame's private fields. */
const frames = new Map();
let lastId = 0;
let lastLayer = 0;

export function addWindow(url) {
  const address = resolveAddress(url);
  if (desk.windows.length >= MAX_WINDOWS) throw new Error(`At most ${MAX_WINDOWS} windows can be open. Close one.`);
  const trail = createTrail();
  trail.add(address);
  const box = firstBox(desk.windows.length);
  desk.windows.push({ id: ++lastId, layer: ++lastLayer, box, trail, title: "", isLoading: true, isReadable: false });
  return desk.windows.at(-1);
}

export function windowOf(id) {
  const found = desk.windows.find((win) => String(win.id) === String(id));
  if (found) return found;
  const ids = desk.windows.map((win) => win.id).join(", ") || "none";
  throw new Error(`No window with the id ${JSON.stringify(id)} is open. Open windows: ${ids}.`);
}

/** Called by a window's markup once it is on the page. */
export function attachFrame(win, holder) {
  frames.set(win.id, new Frame(win, holder));
}

export const frameOf = (win) => frames.get(win.id);

export function frontWindow() {
  return desk.windows.toSorted((a, b) => a.layer - b.layer).at(-1);
}

export function raiseWindow(win) {
  if (win.layer !== lastLayer) win.layer = ++lastLayer;
}

export function removeWindow(win) {
  frames.delete(win.id);
  desk.windows = desk.windows.filter((other) => other.id !== win.id);
}

export function goTo(win, url) {
  win.trail.add(resolveAddress(url));
  frameOf(win)?.follow();
}

/** Goes back for -1, and forward for 1. */
export function goBy(win, step) {
  if (!win.trail.has(step)) throw new Error(`Window ${win.id} has no ${step < 0 ? "earlier" : "later"} page.`);
  win.trail.position += step;
  frameOf(win)?.follow();
}
