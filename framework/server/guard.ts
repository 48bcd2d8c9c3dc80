import { isIP } from "node:net";

export interface HostPolicy {
  /** The address or name that the server listens on. */
  bound: string;
  /** Further names that the config allows. */
  hosts: readonly string[];
}

export function isLoopback(name: string): boolean {
  return name === "localhost" || name.endsWith(".localhost") || name === "::1" || /^127(\.\d+){3}$/.test(name);
}

/**
 * Why a request must be refused, if it must. Any web page can make a browser call a local port:
 * from its own origin, or by pointing its own host name at this machine.
 */
export function findRefusal(
  host: string | undefined,
  origin: string | undefined,
  policy: HostPolicy,
): string | undefined {
  const isNamed = (name: string): boolean => policy.hosts.some((allowed) => allowed.toLowerCase() === name);
  const target = host && !/[@/\\]/.test(host) ? URL.parse(`http://${host}`) : undefined;
  const name = target?.hostname.replace(/^\[|\]$/g, "") ?? "";
  // Nobody can point an IP address elsewhere, so on a network any of the machine's own will do.
  const isOwn =
    isLoopback(name) || name === policy.bound.toLowerCase() || (isIP(name) > 0 && !isLoopback(policy.bound));
  if (!target || !(isOwn || isNamed(name))) return 'This host name is not allowed. Add it to "hosts" in seamwork.yaml.';

  const source = origin === undefined ? target : URL.parse(origin);
  if (source && (source.host === target.host || isNamed(source.hostname))) return undefined;
  return 'Requests from this origin are not allowed. Add its host name to "hosts" in seamwork.yaml.';
}
