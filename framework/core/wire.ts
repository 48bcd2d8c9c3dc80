// What the compiler sends and the runtime reads. Maps travel as lists of pairs,
// because ids and paths are users' text and may be `__proto__`.
import type { Choices } from "./choices.ts";
import type { Condition } from "./conditions.ts";
import type { Diagnostic } from "./diagnostic.ts";
import { type FoldedPack, foldPack, unfoldPack } from "./folded-pack.ts";
import type { Level } from "./tree.ts";

export const MANIFEST_ID = "seamwork-manifest";
export const LOOKUP_PATH = "api/extensions_load";
/** Lies beside the packs for as long as their version is published. */
export const VERSION_FILE = "version.json";
/** Set on `<html>` when Alpine starts. Until then no fallback shows, since it may not be needed. */
export const STARTED_ATTRIBUTE = "data-space-started";
/** Marks a classic script in a component. Its value, if any, is the file to run. */
export const CLASSIC_ATTRIBUTE = "data-space-script";

/** What a page carries. File names in it and in its packs are relative to `root`. */
export interface Manifest {
  page: string;
  base: string;
  /** The address of the folder that holds this version of the tree. */
  root: string;
  version: string;
  maxLayer: Level;
  /** Whether a server answers lookups. A static host does not. */
  hasServer: boolean;
  /** Only in development, where the tree changes under the page. */
  revision?: number;
  config: Record<string, unknown>;
  /** Left out where there are none, as on a static host. */
  services?: string[];
  /** Only where the app has a `domains.yaml`. */
  choices?: Choices;
  /** The seams that are filled, the points that are hooked, and the folders used under `ext/`. */
  index: { seams: string[]; hooks: string[]; kinds: string[] };
  pack: FoldedPack;
  /** What is wrong with the page itself. */
  problems: Diagnostic[];
}

export type PackKey = `${"component" | "seam" | "hook" | "files" | "skill"}:${string}` | "skills" | "home" | "facts";

/** What a mount needs, or for `files` and skills, some `data`. */
export interface Pack {
  seams?: [id: string, contributions: string[]][];
  /** The `data-when` of each contribution that has one. */
  gates?: [path: string, gate: PackedGate][];
  hooks?: [point: string, hooks: string[]][];
  components?: [path: string, component: PackedComponent][];
  styles?: [key: string, style: PackedStyle][];
  scripts?: [path: string, script: PackedScript][];
  /** For each script file, every other file that importing it will load. */
  imports?: [file: string, files: string[]][];
  data?: unknown;
}

export interface PackedComponent {
  html: string;
  styles?: string[];
  scripts?: string[];
  /** Present when the markup holds classic scripts: those of them that lie in this version. */
  classic?: string[];
  /** How many of `scripts` come before the first classic one. The others run after those. */
  early?: number;
  /** Reported when the component mounts. */
  problems?: Diagnostic[];
}

export interface PackedGate {
  condition: Condition;
  problems?: Diagnostic[];
}

/** A `<style>` where there is `css`, and a `<link>` otherwise. */
export interface PackedStyle {
  css?: string;
  attributes?: [name: string, value: string][];
  /** Set when the browser has more to fetch before the style applies. */
  loads?: boolean;
}

export type PackedScript = { problem: Diagnostic } | ScriptLocation;

/**
 * Without `run`, `file` is the script as an ordinary module. With it, `file` is a chunk of many
 * dormant scripts, and the other fields name the exports that start this one and hold its values.
 */
export interface ScriptLocation {
  file: string;
  run?: string;
  default?: string;
  order?: string;
}

/** A file of a module's own kind under `ext/`. */
export interface ExtensionFile {
  path: string;
  /** Where to fetch it, with the app's base. */
  address: string;
  modulePath: string;
  /** The parsed content of a YAML or JSON file, or of an agent's. */
  data?: unknown;
}

export interface ExtensionListing {
  /** A file that has a `problem` is reported and left out. */
  files: (ExtensionFile & { problem?: Diagnostic })[];
}

/** A file name for any text: two 32-bit multiplicative hashes, which a browser can compute at once. */
export function hashName(text: string): string {
  let first = 0x811c9dc5;
  let second = text.length;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    first = Math.imul(first ^ code, 0x01000193);
    second = Math.imul(second + code, 0x5bd1e995);
    second ^= second >>> 15;
  }
  return `${(first >>> 0).toString(36)}-${(second >>> 0).toString(36)}`;
}

export function packFile(key: PackKey): string {
  return `${hashName(key)}.js`;
}

const PACK_MARK = "\n//pack ";

/** JSON that cannot end the `<script>` element or the line comment that holds it. */
export function toInertJson(value: unknown): string {
  const toEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/<(?=\/?script|!--)|[\u2028\u2029]/gi, toEscape);
}

/** A pack file is the code that only this pack needs, then its data as a last-line comment. */
export function encodePack(pack: Pack, code = ""): string {
  return code + PACK_MARK + toInertJson(foldPack(pack));
}

/** What a pack's file holds before its data. */
export function codeOfPack(text: string): string {
  return text.slice(0, Math.max(0, text.lastIndexOf(PACK_MARK)));
}

/** `undefined` for other text: a pack that is cut short, or the page that some hosts send in place of a missing file. */
export function decodePack(text: string): Pack | undefined {
  const mark = text.lastIndexOf(PACK_MARK);
  try {
    return mark < 0 ? undefined : unfoldPack(JSON.parse(text.slice(mark + PACK_MARK.length)));
  } catch {
    return undefined;
  }
}
