// The one page that needs no login.
import type { Context } from "hono";
import { html, raw } from "hono/html";
import { Refusal } from "../refusal.ts";
import type { Directory } from "./directory.ts";
import { plainPage } from "./plain-page.ts";

export interface LoginPage {
  base: string;
  hasUsers: boolean;
  loggedInAs?: string;
  username?: string;
  error?: Refusal;
}

/** A browser keeps the address's hash through this redirect, the form, and the redirect back. */
export function askForLogin(context: Context, base: string, { callers }: Directory): Response {
  const { method, url } = context.req;
  const isPage = (method === "GET" || method === "HEAD") && context.req.header("accept")?.includes("text/html");
  if (isPage && !context.req.header("authorization")?.match(/^bearer /i)) {
    const { pathname, search } = new URL(url);
    const next = pathname + search;
    return context.redirect(`${base}login${next === base ? "" : `?${new URLSearchParams({ next })}`}`);
  }
  const remedy = callers.size > 0 ? `Log in at ${base}login, or send a valid bearer token.` : "There are no users yet.";
  throw new Refusal(401, `You are not logged in. ${remedy}`);
}

/** Where a login leads. That is never out of the app. */
export function destinationOf(next: string | undefined, base: string): string {
  const own = "http://app.invalid";
  const url = next?.startsWith("/") ? URL.parse(next, own) : null;
  const isInApp = url?.origin === own && url.pathname.startsWith(base) && !url.pathname.startsWith("//");
  return isInApp ? url.pathname + url.search + url.hash : base;
}

export function loginPage({ base, hasUsers, loggedInAs, username = "", error }: LoginPage): Promise<Response> {
  const described = error && raw('aria-describedby="problem"');
  const content = html`
${hasUsers ? "" : html`<p>There are no users yet. On the server, run <code>seamwork user add NAME --admin</code>.</p>`}
${error && html`<p id="problem" role="alert">${error.message}</p>`}
<form method="post">
<label for="username">Username</label>
<input id="username" name="username" value="${username}" autocomplete="username" autocapitalize="none" spellcheck="false" required ${username ? "" : "autofocus"}>
<label for="password">Password</label>
<input id="password" name="password" type="password" autocomplete="current-password" required ${described} ${username ? "autofocus" : ""}>
<button class="primary" type="submit">Log in</button>
</form>
${loggedInAs && html`<form method="post" action="${base}api/logout"><p>You are logged in as <b>${loggedInAs}</b>.</p><button>Log out</button></form>`}`;
  return plainPage("Log in", content, { status: error?.status ?? 200, headers: error?.headers });
}
