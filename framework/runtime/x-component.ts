import { remember } from "../core/collections.ts";
import { resolvePath, toAddress, toPath, withoutBase } from "../core/paths.ts";
import type { PackedComponent } from "../core/wire.ts";
import { Alpine, suspend } from "./alpine.ts";
import { runClassicScripts } from "./classic-scripts.ts";
import { manifest, parsedEarly } from "./manifest.ts";
import { parseMarkup } from "./markup.ts";
import type { Mount, Pending } from "./mount.ts";
import { loadComponentPack } from "./packs.ts";
import { registry } from "./registry.ts";
import { report, reportError } from "./report.ts";
import { download, runScript } from "./scripts.ts";
import type { SlotKind } from "./slot.ts";
import { releaseStyle, retainStyle } from "./styles.ts";
import { nameIfSlow } from "./timing.ts";

const templates = new Map<string, DocumentFragment>();
const prepared = new Set<PackedComponent>();

export const component: SlotKind = {
  tag: "x-component",
  attribute: "path",
  resolve(value, owner) {
    const path = value && toComponentPath(value, owner);
    return { key: path, file: path || owner };
  },
  fill,
  setReady({ element, key, isUnconditional }, isReady) {
    // Fixed markup says when it starts through its own `x-init`, and there may be thousands of it.
    if (isReady && key && !isUnconditional) element.dispatchEvent(new Event("space:mounted"));
  },
};

function toComponentPath(value: string, owner: string): string {
  if (registry.components.has(value) && !value.includes("%")) return value;
  const address = value.trim().replace(location.origin, "").replace(/\?.*/s, "");
  return toPath(resolvePath(withoutBase(address, manifest.base), toAddress(owner)));
}

function fill(mount: Mount, fallback: Node[]): Pending {
  if (!mount.key) return mount.show(fallback);
  const packed = registry.components.get(mount.key);
  return packed ? showWhenReady(mount, packed) : fetchThenShow(mount, fallback);
}

async function fetchThenShow(mount: Mount, fallback: Node[]): Promise<unknown> {
  await mount.persist(mount.key, () => loadComponentPack(mount.key));
  if (!mount.isLive) return undefined;
  const packed = registry.components.get(mount.key);
  if (packed) return showWhenReady(mount, packed);

  const owner = mount.parent?.file ?? manifest.page;
  reportError(
    mount.key,
    `is not shown: there is no such component. Add it, or correct the path that ${owner} is given.`,
  );
  return mount.show(fallback);
}

function showWhenReady(mount: Mount, packed: PackedComponent): Pending {
  for (const problem of packed.problems ?? []) report(problem);
  const loads = applyStyles(mount, packed);
  if (packed.scripts && !prepared.has(packed)) {
    const running = mount.persist(mount.key, () => runModules(packed, 0, packed.early));
    if (running) loads.push(running);
  }
  if (packed.classic)
    loads.push(mount.persist(mount.key, () => Promise.all(packed.classic?.map(download) ?? [])) as Promise<unknown>);
  if (loads.length === 0) return show(mount, packed);
  return Promise.all(loads).then(() => mount.isLive && show(mount, packed));
}

function applyStyles(mount: Mount, { styles }: PackedComponent): Promise<unknown>[] {
  if (!styles) return [];
  mount.onEnd(() => styles.forEach(releaseStyle));
  return styles.flatMap((key) => retainStyle(key, mount.key) ?? []);
}

/** Runs module scripts in order, with no pause unless one has to be fetched or awaits. */
function runModules(packed: PackedComponent, from: number, to?: number): Pending {
  const paths = packed.scripts ?? [];
  for (let index = from; index < (to ?? paths.length); index++) {
    const path = paths[index] as string;
    const running = runScript(path);
    if (!(running instanceof Promise)) continue;
    return nameIfSlow(running, path, "its component waits for it").then(() => runModules(packed, index + 1, to));
  }
  if (to === undefined) prepared.add(packed);
  return undefined;
}

function show(mount: Mount, packed: PackedComponent): Pending {
  if (!mount.hasMarkup) mount.insert([markupOf(packed)]);
  return packed.classic ? runScriptsThenStart(mount, packed) : start(mount);
}

async function runScriptsThenStart(mount: Mount, packed: PackedComponent): Promise<unknown> {
  // Alpine would start what a script inserts at once, before the scope around it exists.
  const resume = suspend(mount.element);
  mount.onEnd(resume);
  try {
    await runClassicScripts(mount);
    if (mount.isLive) await mount.persist(mount.key, () => runModules(packed, packed.early ?? 0));
  } finally {
    resume();
  }
  return mount.isLive && start(mount);
}

function start(mount: Mount): Pending {
  const pending = mount.start();
  if (mount.isInHead) hoistIntoHead(mount);
  return pending;
}

/** A browser heeds a manifest, an icon or an `http-equiv` only as a direct child of the head. */
function hoistIntoHead(mount: Mount): void {
  for (const tag of mount.element.querySelectorAll("link:not([rel~=stylesheet]), meta[http-equiv]")) {
    Alpine.mutateDom(() => document.head.append(tag));
    mount.onEnd(() => tag.remove());
  }
}

/** A fresh copy of a component's markup. Most of a page's components show once, so the first takes the page's own. */
export function markupOf({ html }: PackedComponent): DocumentFragment {
  const early = parsedEarly?.get(html);
  if (early && parsedEarly?.delete(html)) return early;
  return document.importNode(
    remember(templates, html, () => parseMarkup(html)),
    true,
  );
}
