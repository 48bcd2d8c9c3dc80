// How a request says who sends it.
import type { IncomingMessage } from "node:http";
import { generateCookie } from "hono/cookie";
import { parse } from "hono/utils/cookie";
import type { Site } from "../../compiler/site.ts";
import { isSecure } from "../network.ts";
import { digestOf } from "./secrets.ts";
import { SESSION_SECONDS } from "./sessions.ts";

export interface Credential {
  kind: "session" | "token";
  hash: string;
}

/** Cookies know no ports, so each app on a host needs a name of its own. */
function cookieName(appId: string, { base, settings }: Site): string {
  // With a prefix, neither plain HTTP nor a neighbouring host can plant the cookie.
  const prefix = base === "/" ? "__Host-" : "__Secure-";
  return `${settings.origin?.startsWith("https:") ? prefix : ""}seamwork-${appId}`;
}

export function credentialOf({ headers }: IncomingMessage, appId: string, site: Site): Credential | undefined {
  const token = /^bearer +(\S+)/i.exec(headers.authorization ?? "")?.[1];
  if (token) return { kind: "token", hash: digestOf(token) };
  const name = cookieName(appId, site);
  const secret = parse(headers.cookie ?? "", name)[name];
  return secret ? { kind: "session", hash: digestOf(secret) } : undefined;
}

/** The value of `Set-Cookie`. With no secret, it deletes the cookie. */
export function sessionCookie(request: IncomingMessage, appId: string, site: Site, secret = ""): string {
  return generateCookie(cookieName(appId, site), secret, {
    path: site.base.replace(/(?<=.)\/$/, ""),
    httpOnly: true,
    sameSite: "Lax",
    secure: isSecure(request, site.settings),
    maxAge: secret ? SESSION_SECONDS : 0,
  });
}
