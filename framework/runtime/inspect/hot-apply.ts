import { SHEET_ATTRIBUTE, type TreeUpdate } from "../../core/inspection.ts";
import { toAddress } from "../../core/paths.ts";
import type { Pack } from "../../core/wire.ts";
import { followGates } from "../gates.ts";
import { filledSeams, hookedPoints, manifest, versioned } from "../manifest.ts";
import type { Mount, Pending } from "../mount.ts";
import { packLoads } from "../packs.ts";
import { register, registry } from "../registry.ts";
import { diagnostics } from "../report.ts";
import { forgetSkills } from "../skills.ts";
import { slots } from "../slot.ts";
import { holdStyles, refreshStyle } from "../styles.ts";
import { PATIENCE_MS, waitAtMost } from "../timing.ts";
import { refill, wrappersById } from "../x-extension.ts";
import { forgetPoint } from "./hook-watch.ts";
import { mountsOf } from "./mounts.ts";
import { withoutSwitchedOff } from "./switches.ts";

/** Brings the page up to date, and remounts only what has changed. */
export function applyUpdate(update: TreeUpdate): void {
  const pack = withoutSwitchedOff(update.pack);
  const changed = new Set([...update.removedComponents, ...(pack.components ?? []).map(([path]) => path)]);
  const outdated = mountsOf("x-component").filter((mount) => changed.has(mount.key));
  const gatedSeams = forgetGates(pack);
  replaceKnowledge(update, pack);
  forgetReports(new Set([...changed, ...(pack.scripts ?? []).map(([path]) => path)]));

  for (const [point] of pack.hooks ?? []) forgetPoint(point);
  for (const [key] of pack.styles ?? []) refreshStyle(key);
  for (const [path, css] of update.sheets) refreshSheet(path, css);
  if (update.hasSkillChanges) forgetSkills();

  // Seams first, so that a contribution that has been deleted is not fetched again.
  const seams = new Map(pack.seams);
  const release = holdStyles();
  for (const mount of mountsOf("x-extension")) {
    const contributions = seams.get(mount.key);
    if (contributions && mount.isLive)
      refill(mount, gatedSeams.has(mount.key) ? followGates(mount, refill) : contributions);
  }
  const remounts = outdated.flatMap((mount) => (mount.isLive && remount(mount)) || []);
  if (remounts.length === 0) release();
  else void waitAtMost(PATIENCE_MS, Promise.all(remounts)).then(release);
  dispatchEvent(new CustomEvent("space:updated", { detail: { kinds: update.kinds } }));
}

/** Drops the gates of the seams that `pack` replaces. Gives those of them that had or will have any. */
function forgetGates({ seams = [], gates }: Pack): Set<string> {
  const coming = new Map(gates);
  const gated = seams.filter(([id, paths]) => {
    const dropped = (registry.seams.get(id) ?? []).filter((path) => registry.gates.delete(path));
    return dropped.length > 0 || paths.some((path) => coming.has(path));
  });
  return new Set(gated.map(([id]) => id));
}

function replaceKnowledge({ index, removedComponents }: TreeUpdate, pack: Pack): void {
  manifest.index = index;
  for (const [known, names] of [
    [filledSeams, index.seams],
    [hookedPoints, index.hooks],
  ] as const) {
    known.clear();
    for (const name of names) known.add(name);
  }
  for (const path of removedComponents) registry.components.delete(path);
  register(pack, { replace: true });
  packLoads.clear();
  wrappersById.clear();
}

/** What was said of a file no longer holds, and is said again if it still does. */
function forgetReports(files: Set<string>): void {
  diagnostics.splice(0, diagnostics.length, ...diagnostics.filter(({ file }) => !files.has(file)));
}

/** A stylesheet that a script has imported, or that the page links. */
function refreshSheet(path: string, css: string): void {
  for (const style of document.querySelectorAll(`style[${SHEET_ATTRIBUTE}]`)) {
    if (style.getAttribute(SHEET_ATTRIBUTE) === path) style.textContent = css;
  }
  const address = toAddress(path.slice(1));
  const urls = [versioned(address), new URL(manifest.base + address, location.href).href];
  for (const link of document.querySelectorAll<HTMLLinkElement>("link[rel~=stylesheet]")) {
    const url = link.href.replace(/\?.*/, "");
    if (urls.includes(url)) link.href = `${url}?t=${Date.now()}`;
  }
  for (const sheet of document.styleSheets) refreshImports(sheet, urls);
}

/** For an `@import` that has been left to the browser. */
function refreshImports(sheet: CSSStyleSheet, urls: string[]): void {
  // The rules of another origin's stylesheet cannot be read.
  if (sheet.href && !sheet.href.startsWith(location.origin)) return;
  for (const [index, rule] of [...sheet.cssRules].entries()) {
    if (!(rule instanceof CSSImportRule)) continue;
    const url = new URL(rule.href.replace(/\?.*/, ""), sheet.href ?? location.href).href;
    if (urls.includes(url)) {
      const text = rule.cssText.replace(rule.href, () => `${url}?t=${Date.now()}`);
      sheet.deleteRule(index);
      sheet.insertRule(text, index);
    } else if (rule.styleSheet) refreshImports(rule.styleSheet, urls);
  }
}

function remount(mount: Mount): Pending {
  return slots.get(mount.element)?.update(true);
}
