// What a request says of where it comes from. Forwarded headers count only from a proxy that the config names.
import type { IncomingMessage } from "node:http";
import type { TLSSocket } from "node:tls";
import ipaddr from "ipaddr.js";
import type { Config } from "../compiler/config.ts";

function isProxy(address: string, proxies: readonly string[]): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  return proxies.some((proxy) => {
    const [start, bits] = proxy.includes("/") ? ipaddr.parseCIDR(proxy) : [ipaddr.process(proxy)];
    return start.kind() === parsed.kind() && parsed.match(start, bits ?? start.toByteArray().length * 8);
  });
}

/** Nearest last. Each proxy adds to what it was sent, so only the end of the list is its own word. */
function forwarded(request: IncomingMessage, name: string, { proxies }: Config): string[] {
  const header = isProxy(request.socket.remoteAddress ?? "", proxies) && request.headers[`x-forwarded-${name}`];
  return header
    ? String(header)
        .trim()
        .split(/\s*,\s*/)
    : [];
}

/** The client's address. For IPv6 it is the /64, since one machine has all of that. */
export function clientOf(request: IncomingMessage, settings: Config): string {
  const hops = forwarded(request, "for", settings).map((hop) =>
    hop.replace(/^(?:\[(.*)\]|([\d.]+))(?::\d+)?$/, "$1$2"),
  );
  const named = hops.findLast((hop) => !isProxy(hop, settings.proxies)) ?? hops[0];
  const address = named && ipaddr.isValid(named) ? named : request.socket.remoteAddress;
  if (!address) return "unknown";
  const parsed = ipaddr.process(address);
  return parsed.kind() === "ipv6" ? `${ipaddr.IPv6.networkAddressFromCIDR(`${parsed}/64`)}/64` : parsed.toString();
}

export function isSecure(request: IncomingMessage, settings: Config): boolean {
  if (settings.origin?.startsWith("https:") || (request.socket as TLSSocket).encrypted) return true;
  return forwarded(request, "proto", settings).at(-1) === "https";
}
