import type { Tool } from "../agent/tool.ts";
import type { Site } from "../compiler/site.ts";
import type { PersonalSites } from "./layers/personal-sites.ts";
import type { Person } from "./person.ts";

/** The current version, then any earlier one that open pages may still be on. */
export type Sites = [Site, ...Site[]];

/** What `dev` and `serve` each give the HTTP side. */
export interface Host {
  data: string;
  isProduction: boolean;
  /** The app that everyone shares, for its settings. */
  site(): Site;
  /** A person's own app, with every change that has been noted, unless a `version` that is at hand will do. */
  sitesOf(person: Person, version?: string): Sites | Promise<Sites>;
  /** Takes note of changes in a personal layer's folder, each given as its names. */
  takeUp(folder: string, changed: string[][]): Promise<void> | void;
  /** What is kept for each home and group. */
  personal: Pick<PersonalSites, "brokenModules" | "follow" | "forget">;
  /** In development, where a site has no pages among its files: a page of the shared app, by name. */
  renderPage?(name: string): Promise<string>;
  /** The tags of an open page, in place of the defaults. */
  liveTags?(): string[] | undefined;
  /** Whether `/mcp` offers `run_skill_script`. */
  allowsScripts?: boolean;
  mcpTools?: Tool[];
}
