import { MANIFEST_ID, type Manifest } from "../core/wire.ts";
import type { HeadStart } from "./page-head-start.ts";

const element = document.getElementById(MANIFEST_ID) as HTMLElement & { headStart?: HeadStart };

export const manifest: Manifest = element.headStart?.manifest ?? JSON.parse(element.textContent);
/** Markup that the page has parsed already, by its text. */
export const parsedEarly = element.headStart?.templates;

export const filledSeams = new Set(manifest.index.seams);
export const hookedPoints = new Set(manifest.index.hooks);

/** The full address of a file in the version of the tree that this page booted with. */
export function versioned(file: string): string {
  return new URL(file, location.origin + manifest.root).href;
}
