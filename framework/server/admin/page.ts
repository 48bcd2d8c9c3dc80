import { html } from "hono/html";
import { ADMIN_PAGE } from "../../core/paths.ts";
import { plainPage } from "../accounts/plain-page.ts";
import type { Call } from "../route.ts";
import { sendFile } from "../send-file.ts";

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

export function refusalPage(base: string, username: string): Promise<Response> {
  const content = html`
<p>You are logged in as <b>${username}</b>, who is not an admin.</p>
<p><a href="${base}">Go to the app</a>, or <a href="${base}login?${new URLSearchParams({ next: `${base}admin` })}">log in as someone else</a>.</p>`;
  return plainPage("Only for admins", content, { status: 403 });
}
