// The `web` section of seamwork.yaml.
import * as z from "zod";
import { listOf, section, text } from "./schemas.ts";

/** An entry of `web.allow`. */
export interface Allowance {
  /** A name or an address, as `hostOf` gives it. */
  host: string;
  /** The length of the prefix, for a range. */
  bits?: number;
  /** Without one, every port. */
  port?: number;
}

/** The host in the one spelling that URLs give it, without brackets. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, "");
}

export function portOf(url: URL): number {
  return Number(url.port) || (url.protocol === "https:" ? 443 : 80);
}

/** Reads `wiki.lan`, `127.0.0.1:8080`, `[::1]:8080`, `10.0.0.0/8` or `http://wiki.lan`. */
export function parseAllowance(entry: string): Allowance | undefined {
  if (/^https?:\/\//i.test(entry)) {
    const url = URL.parse(entry);
    return url && isOnlyOrigin(url) ? { host: hostOf(url), port: portOf(url) } : undefined;
  }
  const [, place = entry, bits] = /^(.+)\/(\d+)$/.exec(entry) ?? [];
  const isBareIPv6 = /^[^[]*:.*:/.test(place);
  const url = URL.parse(`http://${isBareIPv6 ? `[${place}]` : place}`);
  if (!url || !isOnlyOrigin(url)) return undefined;

  const host = hostOf(url);
  const port = isBareIPv6 ? undefined : /:(\d+)\/?$/.exec(place)?.[1];
  if (bits === undefined) return { host, port: port === undefined ? undefined : Number(port) };
  const isRange = host.includes(":") ? Number(bits) <= 128 : /^[\d.]+$/.test(host) && Number(bits) <= 32;
  return isRange && port === undefined ? { host, bits: Number(bits) } : undefined;
}

function isOnlyOrigin(url: URL): boolean {
  return url.href === `${url.origin}/` && !url.hostname.includes("*");
}

const allowance = text.refine(
  parseAllowance,
  "must be a host, a host with a port, or a range, such as wiki.lan, 127.0.0.1:8080 or 10.0.0.0/8",
);

const endpoint = text.refine(
  (address) => /^https?:$/.test(URL.parse(address)?.protocol ?? ""),
  "must be an http or https address, such as http://127.0.0.1:8888",
);

function amount(fallback: number, most: number, description: string) {
  const error = `must be a number above 0, and at most ${most}`;
  return z.number(error).positive(error).max(most, error).default(fallback).describe(description);
}

function count(fallback: number, least: number, description: string) {
  const error = `must be a whole number, at least ${least}`;
  return z.int(error).min(least, error).default(fallback).describe(description);
}

export const webSection = section({
  searxng: endpoint.nullish().describe("The address of the SearXNG instance that the tool search asks"),
  allow: listOf(allowance, "Hosts, with or without a port, and ranges that the tools may reach though not public"),
  timeout_seconds: amount(30, 3600, "The time for one search, page or step of the browser"),
  max_megabytes: amount(5, 200, "How much of a reply is read, after decompression"),
  crawl_seconds: amount(120, 3600, "The time for a whole crawl"),
  max_depth: count(5, 0, "The most links that a crawl may follow in a row"),
  max_pages: count(50, 1, "The most pages that a crawl may fetch"),
  max_sessions: count(4, 1, "The browser sessions that one person may have open"),
  idle_seconds: amount(300, 86_400, "How long an unused browser session lasts"),
});

export type WebSettings = z.infer<typeof webSection>;
