import fs from "node:fs";
import path from "node:path";
import type { Diagnostic } from "../core/diagnostic.ts";
import { INSPECTOR } from "../core/inspection.ts";
import { CONFIG_FILE, isPrivate } from "../core/paths.ts";
import { findAdminPage } from "./account-modules.ts";
import { type Config, readConfig } from "./config.ts";
import { hasHomes, type PersonalLayer } from "./data-folder.ts";
import { UserError } from "./errors.ts";
import { type FolderLayer, realFolder } from "./layers.ts";
import { loadModules, type Modules } from "./modules.ts";
import { nameWithin, scan } from "./scan.ts";
import { type Audience, loadSources, type Sources } from "./skills/sources.ts";

export interface AppOptions {
  root: string;
  /** Absolute folders to lay over those that the config names. */
  layers?: readonly string[];
  /** The data folder. A build has none. */
  data?: string;
  /** The layers in it that count, lowest first. The one home that there is without accounts, unless given. */
  personal?: readonly PersonalLayer[];
  /** In place of the file, which may have changed since it was read. */
  config?: Config;
  /** What every page is to report. */
  notices?: Diagnostic[];
  /** Empty for none. */
  publicDir?: string;
  base?: string;
  /** Both get the runtime that can be inspected, and `dev` the inspector as well. */
  purpose?: "dev" | "test";
  /** `team` in `dev` and `public` otherwise, unless given. */
  audience?: Audience;
}

/** What is on disk, before any file's content is looked at. */
export interface App extends Modules {
  root: string;
  base: string;
  purpose: AppOptions["purpose"];
  isInspectable: boolean;
  config: Config;
  /** The skills that lie outside modules. */
  sources: Sources;
  /** Locations by path, such as `/index.html`. */
  pages: Map<string, string>;
  publicFiles: Map<string, string>;
  notices: Diagnostic[];
  diagnostics: Diagnostic[];
}

export function loadApp(options: AppOptions): App {
  const root = realFolder(options.root, "The app folder");
  const { config = readConfig(root), notices = [] } = options;
  const diagnostics: Diagnostic[] = [];

  const { purpose, base = "/", audience = purpose === "dev" ? "team" : "public" } = options;
  const alsoUsed = purpose === "dev" ? [INSPECTOR] : [];
  // With accounts, no one's home may be a part of what the dev server sends to everyone.
  const personal = purpose === "dev" && config.accounts ? [] : options.personal;
  const modules = loadModules(root, config, { ...options, personal, alsoUsed }, diagnostics);
  const isInspectable = purpose !== undefined || modules.used.has(INSPECTOR);
  const sources = loadSources(root, config, { audience });

  const pages = new Map([...scanPages(root, diagnostics), ...findAdminPage(modules)]);
  const publicDir = options.publicDir ?? path.join(root, "public");
  if (options.data && hasHomes(config)) assertUnpublished(options.data, publicDir, modules.layers, sources);
  const publicFiles = scanPublic(root, publicDir, diagnostics);
  return { ...modules, root, base, purpose, isInspectable, config, sources, pages, publicFiles, notices, diagnostics };
}

function assertUnpublished(data: string, publicDir: string, layers: FolderLayer[], sources: Sources): void {
  const published = [publicDir, ...layers.map(({ folder }) => path.join(folder, "mod")), ...sources.watched];
  if (published.some((folder) => folder && nameWithin(folder, data) !== undefined)) {
    throw new UserError(`The data folder ${data} lies among files that are published. Choose another with --data.`);
  }
}

function scanPages(root: string, diagnostics: Diagnostic[]): Map<string, string> {
  const entries = fs.readdirSync(root);
  const looksLikeApp = entries.some((name) => ["index.html", CONFIG_FILE, "mod"].includes(name));
  if (!looksLikeApp && path.basename(path.resolve(root, "../..")) === "mod") {
    throw new UserError(`${root} is a module, and not an app. Use the folder ${path.resolve(root, "../../..")}.`);
  }
  const names = entries.filter((name) => name.endsWith(".html") && !isPrivate(name));
  const files = names
    .sort()
    .flatMap((name) => scan(root, name, diagnostics).filter((file) => file.source === `/${name}`));
  if (files.length === 0) throw new UserError(`${root} is not an app: it has no index.html.`);
  return new Map(files.map((file) => [file.source, file.location]));
}

function scanPublic(root: string, publicDir: string, diagnostics: Diagnostic[]): Map<string, string> {
  if (!publicDir || !fs.existsSync(publicDir)) return new Map();
  const holder = nameWithin(root, publicDir) ? root : fs.realpathSync(path.dirname(publicDir));
  const name = nameWithin(root, publicDir) || path.basename(publicDir);
  return new Map(scan(holder, name, diagnostics).map((file) => [file.source.slice(name.length + 1), file.location]));
}
