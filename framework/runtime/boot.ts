import { unfoldPack } from "../core/folded-pack.ts";
import { HEAD_SEAM, INITIALIZE } from "../core/paths.ts";
import { STARTED_ATTRIBUTE } from "../core/wire.ts";
import { Alpine, containEffects } from "./alpine.ts";
import { choose } from "./choices.ts";
import { wrap } from "./extend.ts";
import { BOOT_PATIENCE_MS } from "./hooks.ts";
import { manifest } from "./manifest.ts";
import { Unreachable, watchOtherRequests } from "./network.ts";
import { installPack } from "./packs.ts";
import { report, reportError } from "./report.ts";
import { markDownloaded } from "./scripts.ts";
import { installSlots, ownerOf } from "./slot.ts";
import { createSpace } from "./space.ts";
import { offerReloadForLoss } from "./stale.ts";
import { waitAtMost } from "./timing.ts";
import { xAttrs } from "./x-attrs.ts";
import { component } from "./x-component.ts";
import { installContext } from "./x-context.ts";
import { extension } from "./x-extension.ts";
import { installInject } from "./x-inject.ts";
import { installLifecycle } from "./x-lifecycle.ts";

export async function boot(): Promise<void> {
  Object.assign(globalThis, { Alpine, space: createSpace(), xAttrs });
  installContext();
  for (const tag of manifest.choices?.defaults ?? []) choose(tag);
  installInject();
  installLifecycle();
  containEffects((error) => reportError(manifest.page, "has an Alpine.effect or a $watch that threw.", error));
  Alpine.setErrorHandler((error, element, expression) => {
    const subject = typeof expression === "string" ? `the expression "${expression}"` : "an expression";
    reportError(ownerOf(element), `failed in ${subject}.`, error);
  });

  for (const problem of manifest.problems) report(problem);
  for (const link of document.querySelectorAll<HTMLLinkElement>("link[rel=modulepreload]")) markDownloaded(link.href);
  await Promise.all([waitAtMost(BOOT_PATIENCE_MS, installPack(unfoldPack(manifest.pack))), pageScriptsHaveRun()]);

  try {
    await wrap(INITIALIZE, async function initialize() {})();
  } catch (error) {
    reportError(manifest.page, "starts although its initialization failed.", error);
    if (error instanceof Unreachable) offerReloadForLoss();
  }
  watchOtherRequests();
  start();
}

/** The page's own module and deferred scripts come after this one, and may set Alpine up. */
function pageScriptsHaveRun(): Promise<unknown> | undefined {
  if (document.readyState === "complete") return undefined;
  return new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
}

function start(): void {
  installSlots([extension, component]);
  document.documentElement.toggleAttribute(STARTED_ATTRIBUTE, true);
  document.head.append(Object.assign(document.createElement("x-extension"), { id: HEAD_SEAM }));
  // With the whole document as its root, Alpine needs no `x-data` around a seam, and sees every removal.
  Alpine.addInitSelector(() => "html");
  try {
    Alpine.start();
  } catch (error) {
    reportError(manifest.page, "has markup that could not start. Check its directives.", error);
  }
}
