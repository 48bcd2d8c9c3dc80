import { remember } from "../../core/collections.ts";
import { canonicalPath, extNameOf } from "../../core/paths.ts";
import { withoutPhase } from "../../core/phases.ts";
import { forgetChains } from "../extend.ts";
import { forgetHooks, type Hook, isThenable } from "../hooks.ts";
import { hookedPoints } from "../manifest.ts";
import { registry } from "../registry.ts";

export interface Timing {
  calls: number;
  totalMs: number;
  order: number | undefined;
}

/** By the hook's path. */
export const timings = new Map<string, Timing>();
/** By a hook's path, or by a point for all of its hooks. */
const replacements = new Map<string, Hook["run"]>();

export function adaptHooks(hooks: Hook[], point: string): Hook[] {
  const only = replacements.get(point);
  const chosen = only ? [{ path: `The replacement for "${point}"`, point, run: only, order: undefined }] : hooks;
  return chosen.map((hook) => timed({ ...hook, run: replacements.get(canonicalPath(hook.path)) ?? hook.run }));
}

function timed(hook: Hook): Hook {
  const timing = remember(timings, hook.path, () => ({ calls: 0, totalMs: 0, order: hook.order }));
  timing.order = hook.order;

  function run(...args: unknown[]): unknown {
    const began = performance.now();
    const stop = (): void => {
      timing.totalMs += performance.now() - began;
    };
    timing.calls++;
    const returned = hook.run.apply(undefined, args);
    if (isThenable(returned)) return Promise.resolve(returned).finally(stop);
    stop();
    return returned;
  }
  return { ...hook, run };
}

/** Has the next call of a point look at its hooks afresh. */
export function forgetPoint(point: string): void {
  forgetHooks(point);
  forgetChains(withoutPhase(point));
}

/** Runs `run` in place of one hook file, or of all hooks at a point, until the returned function is called. */
export function replaceHook(target: string, run: Hook["run"]): () => void {
  const key = canonicalPath(target);
  const point = /^js\/(.+)\/[^/]+$/.exec(extNameOf(key) ?? "")?.[1] ?? target;
  // A point's files are known once it has been loaded, and a test may replace one before that.
  const isUnknown = !hookedPoints.has(point) || registry.hooks.get(point)?.every((path) => canonicalPath(path) !== key);
  if (point !== target && isUnknown) throw new Error(`There is no hook ${target}.`);
  if (!hookedPoints.has(point)) {
    hookedPoints.add(point);
    registry.hooks.set(point, []);
  }
  replacements.set(key, run);
  forgetPoint(point);
  return () => {
    replacements.delete(key);
    forgetPoint(point);
  };
}
