import type { AgentDefinition } from "../core/agents.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import type { Level } from "../core/tree.ts";
import type { Config, Service } from "./config.ts";
import type { CompiledSkills } from "./skills/compile.ts";

/** Text, bytes, or a file on disk to send as it is. */
export type Content = string | Uint8Array | { location: string };

/** What services offer to callers that are not a page. */
export interface Offer {
  skills: CompiledSkills;
  /** The default ones. */
  tags: string[];
  /** The readable ones. */
  agents: AgentDefinition[];
  /** Those of the app itself, which decide what tools a person's own may have. Empty where no service runs tools. */
  sharedAgents: AgentDefinition[];
}

/** One compiled version of an app: all that a server sends, and all that a build writes. */
export interface Site {
  base: string;
  version: string;
  /** The host names that the config allows. */
  hosts: string[];
  services: Service[];
  /** The app's `seamwork.yaml`. Only its `config` is public. */
  settings: Config;
  hasAdminPage?: boolean;
  /** Only where a service is on that offers skills. */
  offer?: Offer;
  /** Only for a site that has personal layers. Unless it has a bundle of its own, it lacks what `under` has. */
  personal?: { under?: Site; problems: Diagnostic[] };
  /** By name under the base, such as `index.html` or `mod/acme/notes/logo.svg`. Development makes them on demand. */
  files: Map<string, Content | (() => Content)>;
  /** For lookups: the paths in each folder under `ext/`, in the order in which they apply. */
  extensions: Map<Level, Map<string, string[]>>;
}

export function contentOf(site: Pick<Site, "files">, name: string): Content | undefined {
  const entry = site.files.get(name);
  return typeof entry === "function" ? entry() : entry;
}

export function versionFolder(version: string): string {
  return `assets/${version}/`;
}

/** The folder of one model's packs and scripts. */
export function rootFolder(version: string, level: Level): string {
  return `${versionFolder(version)}${level}/`;
}
