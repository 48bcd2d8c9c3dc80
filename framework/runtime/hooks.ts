import { sortByOrder, toOrder } from "../core/order.ts";
import { INITIALIZE } from "../core/paths.ts";
import { hookedPoints } from "./manifest.ts";
import { shared, Unreachable } from "./network.ts";
import { loadPack } from "./packs.ts";
import { probe } from "./probe.ts";
import { registry } from "./registry.ts";
import { reportError } from "./report.ts";
import { runScript } from "./scripts.ts";
import { Stale } from "./stale.ts";
import { nameIfSlow, waitAtMost } from "./timing.ts";

export const BOOT_PATIENCE_MS = 10_000;

export interface Hook {
  path: string;
  point: string;
  run: (...args: unknown[]) => unknown;
  order: number | undefined;
}

const loads = new Map<string, Promise<Hook[]>>();

/** The hooks of a point, in order. Rejects if one could not be fetched, and tries afresh next time. */
export async function loadHooks(point: string): Promise<Hook[]> {
  if (!hookedPoints.has(point)) return [];
  try {
    return await shared(loads, point, () => importHooks(point));
  } catch (error) {
    reportError(`The point "${point}"`, "did not run, because its hooks could not be fetched.", error);
    throw error;
  }
}

export function forgetHooks(point: string): void {
  loads.delete(point);
}

async function importHooks(point: string): Promise<Hook[]> {
  if (!registry.hooks.has(point)) await loadPack(`hook:${point}`);
  const paths = registry.hooks.get(point) ?? [];
  const hooks = await Promise.all(paths.map((path) => watch(importHook(path, point), path, point)));
  const usable = hooks.filter((hook) => hook !== undefined);
  const sorted = sortByOrder(usable, (hook) => hook.order);
  return probe.adaptHooks?.(sorted, point) ?? sorted;
}

async function importHook(path: string, point: string): Promise<Hook | undefined> {
  try {
    const exports = await runScript(path);
    const run = exports.default as Hook["run"];
    if (typeof run === "function") return { path, point, run, order: toOrder(exports.order) };
    reportError(path, "was skipped: it has no default export that is a function. Add `export default (call) => {}`.");
  } catch (error) {
    if (error instanceof Unreachable || error instanceof Stale) throw error;
    reportError(path, "was skipped: it could not be imported.", error);
  }
  return undefined;
}

function watch<T>(work: PromiseLike<T>, path: string, point: string): Promise<T | undefined> {
  const named = nameIfSlow(work, path, "holds up its call");
  if (!point.startsWith(`${INITIALIZE}/`)) return named;
  const leaveBehind = (): void =>
    reportError(path, `held up boot for ${BOOT_PATIENCE_MS / 1000} s, and was left behind.`);
  return waitAtMost(BOOT_PATIENCE_MS, named, leaveBehind);
}

export function reportThrow(hook: Hook, error: unknown): void {
  reportError(hook.path, "threw, and was skipped.", error ?? String(error));
}

/** Waits for what a hook returned. Never rejects: a hook's failure is its own. */
export function settle(hook: Hook, returned: unknown): Promise<unknown> {
  return watch(returned as PromiseLike<unknown>, hook.path, hook.point).catch((error) => reportThrow(hook, error));
}

export function isThenable(value: unknown): boolean {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === "function";
}

/** Runs the hooks of a plain event, one after another, each with `args`. */
export async function callJsExtensions(point: string, ...args: unknown[]): Promise<void> {
  for (const hook of await loadHooks(point)) {
    try {
      const returned = hook.run(...args);
      if (isThenable(returned)) await settle(hook, returned);
    } catch (error) {
      reportThrow(hook, error);
    }
  }
}
