import { MANIFEST_ID, type Manifest } from "../core/wire.ts";
import type { HeadStart } from "./page-head-start.ts";

const element = document.getElementById(MANIFEST_ID) as HTMLElement & { headStart?: HeadStart };

export const manifest: Manifest = element.headStart?.manifest ?? JSON.parse(element.textContent);
/** Parsed markup, by its text. */
export const templates = element.headStart?.templates ?? new Map<string, DocumentFragment>();

export const filledSeams = new Set(manifest.index.seams);
export const hookedPoints = new Set(manifest.index.hooks);

/** The full address of a file in the version of the tree that this page booted with. */
export function versioned(file: string): string {
  return new URL(file, location.origin + manifest.root).href;
}
