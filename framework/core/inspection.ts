// What the compiler sends to a page that can be inspected, and to one in development.
import type { Condition } from "./conditions.ts";
import type { Diagnostic } from "./diagnostic.ts";
import type { Level } from "./tree.ts";
import type { Manifest, Pack } from "./wire.ts";

export const INSPECTOR = "/mod/_core/inspector";
export const UPDATE_EVENT = "seamwork:update";
/** A page says which revision it has, in case it missed an update while it was loading. */
export const HELLO_EVENT = "seamwork:hello";
/** A page says why it reloads, for the terminal. */
export const RELOAD_EVENT = "seamwork:reload";
/** A page says what its tags are, for MCP. */
export const TAGS_EVENT = "seamwork:tags";
/** Names the file of a style that a script has imported. */
export const SHEET_ATTRIBUTE = "data-space-sheet";

export interface FileFact {
  path: string;
  layer: string;
  /** The lower layers whose file of this path it replaces. */
  overrides: string[];
  order?: number;
  when?: Condition;
}

/** What the files say, beside what only the page knows. */
export interface TreeFacts {
  modules: string[];
  seams: { id: string; declaredBy: string[]; contributions: FileFact[] }[];
  hooks: { point: string; offeredBy?: string; hooks: FileFact[] }[];
  overrides: FileFact[];
  findings: Diagnostic[];
  /** Where each file lies on disk. Only in development. */
  locations: [path: string, location: string][];
}

/** A change that cannot be swapped in. With `page` or `urls`, it concerns only a page that is or has loaded one. */
export interface Reload {
  reason: string;
  page?: string;
  urls?: string[];
}

/** How one level's tree has changed. */
export interface TreeUpdate {
  level: Level;
  index: Manifest["index"];
  /** Everything that is new or different. An emptied seam or point has an empty list. */
  pack: Pack;
  removedComponents: string[];
  sheets: [path: string, css: string][];
  hasSkillChanges: boolean;
  /** The kinds under `ext/` whose listing has changed. */
  kinds: string[];
  reloads: Reload[];
}

export interface HotUpdate {
  /** The revision that the update applies to, and the one that it leads to. */
  from: number;
  to: number;
  trees: TreeUpdate[];
}
