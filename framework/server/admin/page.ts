import { html, raw } from "hono/html";
import { ADMIN_PAGE } from "../../core/paths.ts";
import { POLICY, STYLE } from "../accounts/login-page.ts";
import { sendFile } from "../files.ts";
import type { Call } from "../route.ts";

/** A page of the same origin could script this one, as a frame or as a window, and read the password typed there. */
const KEEP_APART = {
  "content-security-policy": "frame-ancestors 'none'",
  "x-frame-options": "DENY",
  "cross-origin-opener-policy": "same-origin",
};

/** From the app that everyone shares, so that the admin's own layers can neither change it nor hold it up. */
export async function sendAdminPage({ context, workspace: { host } }: Call): Promise<Response> {
  const name = ADMIN_PAGE.slice(1);
  const response = host.renderPage
    ? context.html(await host.renderPage(name))
    : await sendFile(context, host.site(), name, host.isProduction);
  for (const [header, value] of Object.entries(KEEP_APART)) response.headers.set(header, value);
  return response;
}

export async function refusalPage(base: string, username: string): Promise<Response> {
  const page = await html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Only for admins</title>
<link rel="icon" href="data:,">
<style>${raw(STYLE)}</style>
</head>
<body>
<main>
<h1>Only for admins</h1>
<p>You are logged in as <b>${username}</b>, who is not an admin.</p>
<p><a href="${base}">Go to the app</a>, or <a href="${base}login?${new URLSearchParams({ next: `${base}admin` })}">log in as someone else</a>.</p>
</main>
</body>
</html>
`;
  const headers = { "content-type": "text/html; charset=utf-8", "content-security-policy": POLICY };
  return new Response(String(page), { status: 403, headers });
}
