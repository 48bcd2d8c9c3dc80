import type { Mount } from "./mount.ts";
import { reportError } from "./report.ts";

const MAX_RECURSION = 100;

/** What has just hit the limit. Two recursive branches would otherwise each go to it, 2^100 times. */
const runaways = new Set<string>();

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
  if (repeats <= (runaways.has(mount.key) ? 0 : MAX_RECURSION)) return false;

  if (runaways.size === 0) setTimeout(() => runaways.clear());
  runaways.add(mount.key);
  return stop(mount, `recurses more than ${MAX_RECURSION} levels deep`, "Give its x-if or x-for an end.");
}

function stop(mount: Mount, what: string, remedy: string): true {
  const loop = [mount.key];
  for (let ancestor = mount.parent; ancestor && ancestor.key !== mount.key; ancestor = ancestor.parent) {
    loop.unshift(ancestor.key);
  }
  reportError(mount.file, `${what}, and was stopped: ${[mount.key, ...loop].join(" > ")}. ${remedy}`);
  return true;
}
