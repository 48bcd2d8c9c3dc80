import type { Mount } from "./mount.ts";
import { reportError } from "./report.ts";

const MAX_RECURSION = 100;
// A recursion that branches would take 2^100 mounts to get that deep. Real data is never this wide so far down.
const DEEP_LEVEL = 20;
const MAX_DEEP_MOUNTS = 5000;
const TOO_DEEP = `recurses past the limit of ${MAX_RECURSION} levels`;

/** For each seam or component, how often it has been mounted that deep during this task. */
const deepMounts = new Map<string, number>();

/** Whether `mount` repeats an ancestor in a way that would not end. Names the loop if so. */
export function isEndless(mount: Mount): boolean {
  let repeats = 0;
  let isUnconditional = mount.isUnconditional;
  for (let ancestor = mount.parent; ancestor; ancestor = ancestor.parent) {
    if (ancestor.key === mount.key) {
      if (isUnconditional) return stop(mount, "includes itself", "Put the inner one under x-if or x-for.");
      repeats++;
    }
    isUnconditional &&= ancestor.isUnconditional;
  }
  return repeats > 0 && isRunaway(mount.key, repeats) && stop(mount, TOO_DEEP, "Give its x-if or x-for an end.");
}

function isRunaway(key: string, repeats: number): boolean {
  let count = deepMounts.get(key) ?? 0;
  if (repeats > DEEP_LEVEL) {
    if (deepMounts.size === 0) setTimeout(() => deepMounts.clear());
    count = repeats > MAX_RECURSION ? Number.POSITIVE_INFINITY : count + 1;
    deepMounts.set(key, count);
  }
  return count > MAX_DEEP_MOUNTS;
}

function stop(mount: Mount, what: string, remedy: string): true {
  const loop = [mount.key];
  for (let ancestor = mount.parent; ancestor && ancestor.key !== mount.key; ancestor = ancestor.parent) {
    loop.unshift(ancestor.key);
  }
  reportError(mount.file, `${what}, and was stopped: ${[mount.key, ...loop].join(" > ")}. ${remedy}`);
  return true;
}
