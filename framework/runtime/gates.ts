// Contributions with a `data-when`.
import { isMet } from "../core/conditions.ts";
import type { Mount } from "./mount.ts";
import { registry } from "./registry.ts";
import { report, reportError } from "./report.ts";
import { currentTags, subscribe } from "./x-context.ts";

/** A contribution that shuts its own gate would come and go for ever, and the page would never paint. */
const MAX_CHANGES_AT_ONCE = 100;

/** A hot update has a mount follow its gates anew. */
const subscriptions = new WeakMap<Mount, () => void>();
const changes = new Map<Element, number>();

function openContributions(id: string): string[] {
  const tags = new Set(currentTags());
  return (registry.seams.get(id) ?? []).filter((path) => isMet(registry.gates.get(path)?.condition ?? true, tags));
}

/** The contributions to show now. `onChange` gets those to show instead, for as long as the mount lasts. */
export function followGates(mount: Mount, onChange: (mount: Mount, shown: string[]) => void): string[] {
  const { key, element } = mount;
  let shown = openContributions(key);
  for (const path of registry.seams.get(key) ?? [])
    for (const problem of registry.gates.get(path)?.problems ?? []) report(problem);

  const unsubscribe = subscribe(() => {
    const before = shown;
    const after = openContributions(key);
    if (after.join() === before.join()) return;
    if (changes.size === 0) setTimeout(() => changes.clear());
    const count = (changes.get(element) ?? 0) + 1;
    changes.set(element, count);
    if (count <= MAX_CHANGES_AT_ONCE) {
      shown = after;
      onChange(mount, after);
    } else {
      const culprit = [...before, ...after].find((path) => before.includes(path) !== after.includes(path));
      reportError(culprit ?? key, "is left as it is: it changes the tags that its data-when depends on, without end.");
    }
  });
  subscriptions.get(mount)?.();
  subscriptions.set(mount, unsubscribe);
  mount.onEnd(unsubscribe);
  return shown;
}
