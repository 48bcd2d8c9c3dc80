import { messageOf } from "../core/diagnostic.ts";
import { VERSION_FILE } from "../core/wire.ts";
import { manifest, versioned } from "./manifest.ts";
import { offerReload, Stale } from "./stale.ts";
import { backOff } from "./timing.ts";

const RETRY_DELAYS_MS = [150, 450, 1200];
const REQUEST_TIMEOUT_MS = 60_000;
// Object stores answer 403 for a file that they do not have.
const ABSENT = [403, 404, 410];

/** The network failed, which says nothing about the file. A later try may work. */
export class Unreachable extends Error {}

/** The reply's text, or `undefined` where the host has no such thing. */
export async function fetchText(url: string, init?: RequestInit): Promise<string | undefined> {
  try {
    const response = await fetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
    if (ABSENT.includes(response.status)) return undefined;
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await response.text();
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

/** For something that the page's index promises. Its absence is never taken for "empty". */
export async function expected<T>(name: string, work: Promise<T | undefined>): Promise<T> {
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
