// `space.browser`. Each export is one of its methods.
import { BLANK } from "./address.js";
import { watchInnerFrames } from "./departures.js";
import { pause, TIME_LIMIT_MS, timeLimitOf, until } from "./waiting.js";
import { addWindow, desk, frameOf, goBy, goTo, raiseWindow, removeWindow, windowOf } from "./windows.js";

/** How long a page gets to answer an action: to render, or to start a navigation. */
const REACTION_MS = 100;
const REREAD_MS = 200;

function describe(win) {
  frameOf(win)?.refresh();
  const { id, trail, title, isLoading, isReadable } = win;
  return { id, url: trail.current, title, isLoading, isReadable };
}

/** Describes the window once it has loaded, or time is up. It rejects if the window is closed meanwhile. */
async function loaded(id, limitMs) {
  await until(() => !windowOf(id).isLoading, limitMs);
  return describe(windowOf(id));
}

export async function open(url = BLANK, options) {
  const limitMs = timeLimitOf(options);
  const win = addWindow(url);
  if (!(await until(() => frameOf(windowOf(win.id)), TIME_LIMIT_MS))) {
    removeWindow(win);
    throw new Error(
      'The window could not be shown. It needs the router\'s seam "page/router/overlay/end" on the page.',
    );
  }
  return loaded(win.id, limitMs);
}

export async function close(id) {
  removeWindow(windowOf(id));
  await Alpine.nextTick();
}

export const list = async () => desk.windows.map(describe);
export const raise = async (id) => raiseWindow(windowOf(id));

async function travel(id, options, go) {
  const limitMs = timeLimitOf(options);
  go(windowOf(id));
  return loaded(id, limitMs);
}

export const navigate = (id, url, options) => travel(id, options, (win) => goTo(win, url));
export const back = (id, options) => travel(id, options, (win) => goBy(win, -1));
export const forward = (id, options) => travel(id, options, (win) => goBy(win, 1));
export const reload = (id, options) => travel(id, options, (win) => frameOf(win)?.load());

function frameIn(id) {
  const frame = frameOf(windowOf(id));
  if (!frame) throw new Error(`Window ${id} is still opening.`);
  return frame;
}

export const read = async (id, options) => frameIn(id).page().read(options);
export const dom = async (id, target, options) => frameIn(id).page().dom(target, options);

export async function waitFor(id, text, options) {
  if (typeof text !== "string" || text === "") throw new Error("Give the text to wait for.");
  const limitMs = timeLimitOf(options);
  const isShown = () => frameIn(id).document !== undefined && frameIn(id).page().shows(text);
  if (!(await until(isShown, limitMs, REREAD_MS))) {
    throw new Error(`Window ${id} has not shown ${JSON.stringify(text)} within ${limitMs} ms.`);
  }
  return read(id);
}

/** Runs an action, and waits for the navigations that it causes, in the window or in a frame of its page. */
async function act(id, action) {
  const frame = frameIn(id);
  const page = frame.page();
  const before = frame.document;
  const watching = new AbortController();
  const innerFrames = watchInnerFrames(before, watching.signal);
  try {
    const result = await sparingTyping(() => action(page));
    await pause(REACTION_MS);
    await until(() => {
      const { isLoading } = windowOf(id);
      if (frame.document !== before) return !isLoading;
      return !frame.isLeaving && ![...innerFrames].some((inner) => inner.isConnected);
    }, TIME_LIMIT_MS);
    return { ...describe(windowOf(id)), ...result };
  } finally {
    watching.abort();
  }
}

/** An action takes the focus. A person in the middle of a text gets it back, or their keys would go to the page. */
async function sparingTyping(action) {
  const field = document.activeElement;
  const isTyping = field?.matches("input, textarea") && field.value !== "";
  try {
    return await action();
  } finally {
    if (isTyping) field.focus({ preventScroll: true });
  }
}

export const click = (id, ref) => act(id, (page) => page.click(ref));
export const type = (id, ref, text, options) => act(id, (page) => page.type(ref, text, options));
export const select = (id, ref, choices) => act(id, (page) => page.select(ref, choices));
export const submit = (id, ref) => act(id, (page) => page.submit(ref));
export const scroll = (id, ref, options) => act(id, (page) => page.scroll(ref, options));
