import { MANIFEST_ID, type Manifest } from "../core/wire.ts";

export const manifest: Manifest = JSON.parse(document.getElementById(MANIFEST_ID)?.textContent ?? "");

export const filledSeams = new Set(manifest.index.seams);
export const hookedPoints = new Set(manifest.index.hooks);

/** The full address of a file in the version of the tree that this page booted with. */
export function versioned(file: string): string {
  return new URL(file, location.origin + manifest.root).href;
}
