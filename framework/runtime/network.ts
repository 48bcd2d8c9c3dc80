import { messageOf } from "../core/diagnostic.ts";
import { VERSION_FILE } from "../core/wire.ts";
import { manifest, versioned } from "./manifest.ts";
import { offerReload, offerReloadForLoss, Stale } from "./stale.ts";
import { backOff } from "./timing.ts";

const RETRY_DELAYS_MS = [150, 450, 1200];
export const ATTEMPTS = RETRY_DELAYS_MS.length + 1;
const REQUEST_TIMEOUT_MS = 60_000;
// Object stores answer 403 for a file that they do not have.
const ABSENT = [403, 404, 410];

const requested = new Set<string>();

/** The network failed, which says nothing about the file. A later try may work. */
export class Unreachable extends Error {}

/** The reply's text, or `undefined` where the host has no such thing. */
export async function fetchText(url: string, init?: RequestInit): Promise<string | undefined> {
  // What came the first time was of no use, and may have been cached for good.
  const cache = requested.has(url) ? "reload" : "default";
  requested.add(url);
  try {
    const response = await fetch(url, { cache, ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
    if (ABSENT.includes(response.status)) return undefined;
    // The login has ended, and a reload leads to its form.
    if (response.status === 401) offerReloadForLoss();
    if (!response.ok) throw new Error(`status ${response.status}`);
    const text = await response.text();
    // Some hosts send their home page in place of a missing file.
    const isPage = response.headers.get("content-type")?.includes("html") || /^<!doctype/i.test(text);
    return isPage ? undefined : text;
  } catch (error) {
    throw new Unreachable(`${url} could not be fetched (${messageOf(error)}).`);
  }
}

/** Tells a file that was never there from a deploy that took this page's version away. */
export async function assertVersionIsPublished(): Promise<void> {
  const published = await fetchText(versioned(VERSION_FILE), { cache: "no-store" });
  if (published === JSON.stringify(manifest.version)) return;
  offerReload();
  throw new Stale();
}

/** Has a deploy noticed also where the app's own `import()` or `fetch` meets it, and keeps the error to itself. */
export function watchOtherRequests(): void {
  const isSuspect = ({ name, responseStatus, contentType }: PerformanceResourceTiming & { contentType?: string }) =>
    // Safari tells no status, so there each of them is followed by a look at the version.
    name.startsWith(versioned("")) && !requested.has(name) && (responseStatus !== 200 || contentType === "text/html");
  new PerformanceObserver((list) => {
    if ((list.getEntries() as PerformanceResourceTiming[]).some(isSuspect)) assertVersionIsPublished().catch(() => {});
  }).observe({ type: "resource" });
}

/** For something that the page's index promises. Its absence is never taken for "empty". */
export async function expected<T>(name: string, work: Promise<T | undefined> | T | undefined): Promise<T> {
  const found = await work;
  if (found !== undefined) return found;
  await assertVersionIsPublished();
  throw new Unreachable(`The host did not have ${name}.`);
}

export async function withRetries<T>(attempt: () => Promise<T>): Promise<T> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      await backOff(delay);
    }
  }
  return attempt();
}

/** Lets callers share one run of `start`, and forgets a run that failed. */
export function shared<T>(runs: Map<string, Promise<T>>, key: string, start: () => Promise<T>): Promise<T> {
  let run = runs.get(key);
  if (!run) {
    run = start();
    runs.set(key, run);
    run.catch(() => runs.delete(key));
  }
  return run;
}
