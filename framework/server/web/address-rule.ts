// Which addresses the web tools may connect to. Nothing here touches the network.
import ipaddr from "ipaddr.js";
import { type Allowance, parseAllowance } from "../../compiler/web-config.ts";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

const GLOBAL_UNICAST = ipaddr.parseCIDR("2000::/3");
/** On a network without IPv4, every IPv4 site has such an address, which ends in its own. */
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");

export interface Destination {
  /** The name or address that was asked for. */
  host: string;
  /** What would be connected to. */
  address: string;
  port: number;
}

/** `allow` holds the entries of `web.allow`. */
export function mayConnect(destination: Destination, allow: string[]): boolean {
  if (!ipaddr.isValid(destination.address)) return false;
  const address = parse(destination.address);
  return isPublic(address) || allow.some((entry) => covers(parseAllowance(entry), destination, address));
}

/** An IPv4-mapped address becomes the IPv4 address that it reaches. */
function parse(text: string): Address {
  // The library takes `::1.2.3.4` for a mapped address, and the system does not.
  const isCompatibleForm = /^::\d+\./.test(text);
  return ipaddr.process(isCompatibleForm ? `0${text}` : text);
}

function isPublic(address: Address): boolean {
  if (address.kind() === "ipv4") return address.range() === "unicast";
  if (address.match(NAT64)) return isPublic(ipaddr.fromByteArray(address.toByteArray().slice(12)));
  return address.match(GLOBAL_UNICAST) && address.range() === "unicast";
}

function covers(allowance: Allowance | undefined, { host, port }: Destination, address: Address): boolean {
  if (!allowance || (allowance.port !== undefined && allowance.port !== port)) return false;
  if (!ipaddr.isValid(allowance.host)) return allowance.host === host;
  const allowed = allowance.bits === undefined ? parse(allowance.host) : ipaddr.parse(allowance.host);
  const bits = allowance.bits ?? allowed.toByteArray().length * 8;
  return allowed.kind() === address.kind() && address.match(allowed, bits);
}
