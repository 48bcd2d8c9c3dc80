// Who is logged in, and what an open page does when that changes. It comes with the page: by then, nothing can be fetched.
import { claimBrowser, clearBrowser, OWNER_KEY } from "./browser-data.js";

const { base } = space.app;
const plainFetch = fetch;

export const account = space.fw.createStore("account", {
  /** `{username, fullName, isAdmin, groups, managedGroups, storageKey}`, once it is known. */
  me: undefined,
  logOut,
});

let ownKey;
let checks = 0;
let notice;
let isNoticeWanted = true;

function create(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** It never leaves by itself, which could lose what the person has typed. */
function tellOfEnd() {
  if (notice || !isNoticeWanted) return;
  const next = new URLSearchParams({ next: location.pathname + location.search + location.hash });
  notice = create(
    "dialog",
    { role: "alertdialog", ariaLabel: "Your login has ended", onclose: dismissNotice },
    create("h2", {}, "Your login has ended"),
    create("p", {}, "To keep what is unsaved here, log in from another tab and come back."),
    create(
      "a",
      { className: "primary-button", style: "margin-inline-end: 8px", href: `${base}login?${next}` },
      "Log in",
    ),
    create("button", { className: "secondary-button", onclick: dismissNotice }, "Stay here"),
  );
  document.body.append(notice);
  notice.showModal();
}

/** Loads are retried in the background, so it comes again only after the person has done something. */
function dismissNotice() {
  // The close event comes late, and would miss what the person does in between.
  notice.onclose = null;
  notice.close();
  notice.remove();
  notice = undefined;
  isNoticeWanted = false;
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (isNoticeWanted = true), { once: true });
}

/** Never settles, so that the page goes no further. */
function startAfresh() {
  location.reload();
  return new Promise(() => {});
}

export async function checkLogin() {
  const number = ++checks;
  const response = await plainFetch(`${base}api/me`).catch(() => undefined);
  const me = await response?.json().catch(() => undefined);
  // An earlier check may have gone out with the cookie that a new password has just replaced.
  if (response?.status === 401 && number === checks) tellOfEnd();
  // Whatever else needs the server will say that it is away.
  if (!response?.ok || !me) return;

  ownKey ??= me.storageKey;
  if (me.storageKey !== ownKey || (!account.me && claimBrowser(ownKey))) await startAfresh();
  account.me = me;
  notice?.close();
}

export async function logOut({ clearsBrowser = false } = {}) {
  const response = await plainFetch(`${base}api/logout`, { method: "POST" }).catch(() => undefined);
  if (clearsBrowser) await clearBrowser();
  // Whoever walks away must not believe that they are logged out.
  if (!response?.ok && response?.status !== 401) alert("You are still logged in: the server did not answer.");
  else location.assign(`${base}login`);
}

export function watchLogin() {
  // The framework and every module meet the end of a login as a 401.
  globalThis.fetch = async (...request) => {
    const response = await plainFetch(...request);
    if (response.status === 401 && response.url.startsWith(location.origin + base)) checkLogin();
    return response;
  };
  document.addEventListener("visibilitychange", () => document.hidden || checkLogin());
  // Another tab has been claimed. This one would go on running one person's modules with another's cookie.
  addEventListener("storage", ({ key, newValue }) => key === OWNER_KEY && newValue !== ownKey && checkLogin());
}
