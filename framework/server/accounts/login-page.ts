// The one page that needs no login. It has no script, and nothing of the app.
import { createHash } from "node:crypto";
import type { Context } from "hono";
import { html, raw } from "hono/html";
import { Refusal } from "../refusal.ts";
import type { Directory } from "./directory.ts";

export const STYLE = `
:root { color-scheme: light dark; --canvas: #f7f5f0; --surface: #fff; --line: #8a8476; --text: #1f2422;
  --accent: #0b6b5f; --on-accent: #fff; --danger: #b3261e; }
@media (prefers-color-scheme: dark) { :root { --canvas: #141817; --surface: #1d2321; --line: #75807c; --text: #eef1ee;
  --accent: #62d2bf; --on-accent: #06231e; --danger: #ff9d94; } }
* { box-sizing: border-box; }
body { display: grid; place-items: center; min-height: 100dvh; margin: 0; padding: 16px; background: var(--canvas);
  color: var(--text); font: 1rem/1.5 system-ui, sans-serif; }
main { width: 100%; max-width: 24rem; padding: 28px; border-radius: 14px; background: var(--surface);
  box-shadow: 0 12px 32px #0002; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.5rem; }
label { display: block; margin: 16px 0 4px; font-weight: 600; }
input, button { width: 100%; min-height: 44px; padding: 0 12px; border: 1px solid var(--line); border-radius: 8px;
  background: none; color: inherit; font: inherit; }
button { font-weight: 600; cursor: pointer; }
.primary { margin-top: 24px; border: 0; background: var(--accent); color: var(--on-accent); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
[role="alert"] { margin-bottom: 0; color: var(--danger); }
`;

const STYLE_HASH = createHash("sha256").update(STYLE).digest("base64");
export const POLICY = `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; img-src data:; form-action 'self'; frame-ancestors 'none'; base-uri 'none'`;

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
  const url = next?.startsWith("/") && URL.canParse(next, own) ? new URL(next, own) : undefined;
  const isInApp = url?.origin === own && url.pathname.startsWith(base) && !url.pathname.startsWith("//");
  return isInApp ? url.pathname + url.search + url.hash : base;
}

export async function loginPage({ base, hasUsers, loggedInAs, username = "", error }: LoginPage): Promise<Response> {
  const described = error && raw('aria-describedby="problem"');
  const page = await html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Log in</title>
<link rel="icon" href="data:,">
<style>${raw(STYLE)}</style>
</head>
<body>
<main>
<h1>Log in</h1>
${hasUsers ? "" : html`<p>There are no users yet. On the server, run <code>seamwork user add NAME --admin</code>.</p>`}
${error && html`<p id="problem" role="alert">${error.message}</p>`}
<form method="post">
<label for="username">Username</label>
<input id="username" name="username" value="${username}" autocomplete="username" autocapitalize="none" spellcheck="false" required ${username ? "" : "autofocus"}>
<label for="password">Password</label>
<input id="password" name="password" type="password" autocomplete="current-password" required ${described} ${username ? "autofocus" : ""}>
<button class="primary" type="submit">Log in</button>
</form>
${loggedInAs && html`<form method="post" action="${base}api/logout"><p>You are logged in as <b>${loggedInAs}</b>.</p><button>Log out</button></form>`}
</main>
</body>
</html>
`;
  const headers = {
    ...error?.headers,
    "content-type": "text/html; charset=utf-8",
    "content-security-policy": POLICY,
    // A page that runs someone's modules must not be able to open this one, and read what is typed.
    "cross-origin-opener-policy": "same-origin",
    "cache-control": "private, no-store",
  };
  return new Response(String(page), { status: error?.status ?? 200, headers });
}
