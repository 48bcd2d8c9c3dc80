import type { IncomingMessage, ServerResponse } from "node:http";
import { UserError } from "../compiler/errors.ts";
import { findRefusal, type HostPolicy } from "./guard.ts";

export const DEFAULT_HOST = "127.0.0.1";

/** What Vite's `server.host` stands for. */
export function boundHost(host: string | boolean | undefined): string {
  return host === true ? "0.0.0.0" : host || DEFAULT_HOST;
}

/** What was last let through. Nearly every request is the same, and is spared the parsing of two URLs. */
let last: (HostPolicy & { host?: string; origin?: string }) | undefined;

/** Answers a foreign request with 403, and says whether it did. */
export function refuseForeign(request: IncomingMessage, response: ServerResponse, policy: HostPolicy): boolean {
  const { host, origin } = request.headers;
  const { bound, hosts } = policy;
  if (last?.hosts === hosts && last.bound === bound && last.host === host && last.origin === origin) return false;
  const refusal = findRefusal(host, origin, policy);
  if (!refusal) last = { bound, hosts, host, origin };
  if (refusal) response.writeHead(403, { "content-type": "text/plain" }).end(refusal);
  return refusal !== undefined;
}

/** Turns a failure to listen into a message for the user. Other errors are returned as they are. */
export function explainListenError(error: unknown, host: string, port: number): unknown {
  const { code, message, syscall } = error as NodeJS.ErrnoException;
  // Vite throws an error of its own, with no code.
  if (code === "EADDRINUSE" || /already in use/.test(message)) {
    return new UserError(`Port ${port} is already in use. Stop what is using it, or choose another with --port.`);
  }
  const isAboutAddress = syscall === "listen" || syscall === "getaddrinfo";
  return isAboutAddress
    ? new UserError(`Cannot listen on ${host}, port ${port} (${code}). Check --host and --port.`)
    : error;
}

export function addressFor(host: string, port: number, base: string): string {
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}${base}`;
}
