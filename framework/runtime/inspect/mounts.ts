import { STARTED_ATTRIBUTE } from "../../core/wire.ts";
import type { Mount } from "../mount.ts";
import { slots } from "../slot.ts";

/** The mounts of the seams, or of the components, that are on the page. Outer ones come first. */
export function mountsOf(tag: "x-extension" | "x-component"): Mount[] {
  return [...slots].flatMap(([element, { mount }]) => (element.localName === tag && mount) || []);
}

/** Whether Alpine has started, and no seam or component is on its way. */
export function isSettled(): boolean {
  const hasStarted = document.documentElement.hasAttribute(STARTED_ATTRIBUTE);
  return hasStarted && [...slots.values()].every(({ mount }) => mount?.isReady);
}
