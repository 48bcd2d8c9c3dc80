import fs from "node:fs";
import path from "node:path";
import { normalizePath, type ViteDevServer } from "vite";
import { check } from "../compiler/checks/index.ts";
import { inputsOf, scannedFiles } from "../compiler/inputs.ts";
import { updateModels } from "../compiler/model-updates.ts";
import { writeTypes } from "../compiler/types.ts";
import { type Diagnostic, messageOf } from "../core/diagnostic.ts";
import { PersonalSites } from "../server/layers/personal-sites.ts";
import { checkTool } from "../server/mcp/check-tool.ts";
import { Watcher } from "../server/watch.ts";
import { Workspaces } from "../server/workspaces.ts";
import { createDevSite, type DevSite, renderPage } from "./dev-site.ts";
import { HotUpdates } from "./hot.ts";
import { followLiveTags } from "./live-tags.ts";
import type { Session } from "./session.ts";

/** Lets the writes of one save land before its files are read. */
const QUIET_MS = 10;
/** The checks wait until the page has had its update. */
const CHECK_DELAY_MS = 200;
const RETRY_MS = 1000;
/** Files that decide what the tree holds. */
const DECIDES_TREE = /(^|[/\\])((seamwork|domains)\.ya?ml|module\.yaml|package(-lock)?\.json|ext[/\\]agents[/\\].+)$/;

/** The app as the dev server sends it, kept up to date with the files. */
export class LiveApp {
  readonly workspaces: Workspaces;
  readonly #session: Session;
  readonly #server: ViteDevServer;
  /** Only with accounts. Without, the one home is a layer of the session, and gets hot updates. */
  readonly #personal: PersonalSites;
  readonly #hot: HotUpdates;
  readonly #watcher = new Watcher((location) => this.#noteChange(location));
  #pending = new Set<string>();
  #updateTimer: NodeJS.Timeout | undefined;
  #site: DevSite | undefined;
  /** The locations that the last scan found. */
  #scanned!: Set<string>;
  #hasLinks = false;
  #loadFailure: string | undefined;
  #checkTimer: NodeJS.Timeout | undefined;

  constructor(session: Session, server: ViteDevServer) {
    this.#session = session;
    this.#server = server;
    this.#hot = new HotUpdates(session, server);
    this.#personal = new PersonalSites({
      data: session.data as string,
      shared: () => [this.current().site],
      compile: async (request) =>
        (await import("./dev-personal.ts")).compileForDev(session, server, this.current().site, request),
      onChange: (folder) => void this.workspaces.refresh(folder),
    });
    const liveTags = followLiveTags(server, () => void this.workspaces.refresh());
    const hasAccounts = (): boolean => this.current().site.settings.accounts;
    this.workspaces = new Workspaces({
      data: session.data as string,
      isProduction: false,
      site: () => this.current().site,
      sitesOf: (person, version) => (hasAccounts() ? this.#personal.sitesOf(person, version) : [this.current().site]),
      takeUp: (folder, changed) => (hasAccounts() ? this.#personal.noteChange(folder) : this.#takeUp(changed)),
      personal: this.#personal,
      renderPage: (name) => renderPage(server, this.current(), name),
      // One person's open page must not gate another's skills.
      liveTags: () => (hasAccounts() ? undefined : liveTags()),
      allowsScripts: session.allowsScripts,
      mcpTools: [checkTool(() => this.#findings())],
    });
    this.#watch();
    this.#check();
  }

  /** A request that follows a change at once does not wait for the batch. */
  current(): DevSite {
    if (this.#loadFailure === undefined) this.#update();
    if (this.#site) return this.#site;
    this.#site = createDevSite(this.#session, this.#server.environments.client.moduleGraph, this.#hot.revision);
    this.#personal.noteSharedChange();
    return this.#site;
  }

  close(): void {
    this.#watcher.close();
    this.#personal.close();
    void this.workspaces.close();
    clearTimeout(this.#updateTimer);
    clearTimeout(this.#checkTimer);
  }

  /** For what only Vite watches, such as a package that is linked from elsewhere. */
  noteViteChange(location: string): void {
    if (this.#isImported(location) && !this.#watcher.covers(location)) this.#queue(location);
  }

  #noteChange(location: string): void {
    // Vite does not watch `mod/`, but a page's own stylesheet may import from it.
    const isHiddenFromVite = this.#session.isInLayers(location) && this.#isImported(location);
    if (isHiddenFromVite) this.#server.watcher.emit("change", location);
    this.#queue(location);
  }

  /** The watcher would report these too, but only after the write had been acknowledged. */
  #takeUp(changed: string[][]): void {
    const home = this.#session.models[0].app.layers.at(-1)?.folder ?? "";
    for (const names of changed) this.#pending.add(path.join(home, ...names));
    this.#update();
  }

  #queue(location: string): void {
    this.#pending.add(location);
    clearTimeout(this.#updateTimer);
    this.#updateTimer = setTimeout(() => this.#update(), QUIET_MS).unref();
  }

  #isImported(location: string): boolean {
    return this.#server.environments.client.moduleGraph.getModulesByFile(normalizePath(location)) !== undefined;
  }

  #watch(): void {
    const { app } = this.#session.models[0];
    const files = scannedFiles(app);
    this.#scanned = new Set([
      ...files.map((file) => file.location),
      ...app.pages.values(),
      ...app.publicFiles.values(),
    ]);
    this.#hasLinks = files.some((file) => file.isLinked);
    this.#watcher.watch(inputsOf(app, this.#session.config.publicDir), this.#session.loadedAt);
  }

  /** Whether a file has come or gone, where an edit, or a temporary file that is gone again, needs no scan. */
  #changesTree(location: string): boolean {
    const isThere = fs.existsSync(location);
    if (this.#scanned.has(location)) return !isThere;
    // A folder that has been moved away is reported without its files, and a link is not among the locations.
    const held = (): boolean => [...this.#scanned].some((file) => file.startsWith(location + path.sep));
    return isThere ? !this.#isImported(location) : this.#hasLinks || held();
  }

  #update(): void {
    const locations = this.#pending;
    if (locations.size === 0) return;
    this.#pending = new Set();
    clearTimeout(this.#updateTimer);
    const startsAfresh =
      this.#loadFailure !== undefined || [...locations].some((location) => DECIDES_TREE.test(location));
    const needsScan = startsAfresh || [...locations].some((location) => this.#changesTree(location));
    try {
      if (needsScan) this.#session.load(startsAfresh ? undefined : locations);
      else this.#session.models = updateModels(this.#session.models, locations);
      this.#loadFailure = undefined;
    } catch (error) {
      const message = `[seamwork] ${messageOf(error)} The last good version is still being served.`;
      if (message !== this.#loadFailure) {
        console.error(message);
        this.#hot.showError(message);
      }
      this.#loadFailure = message;
      // The cure may lie where nothing is watched, as with a layer's folder that has gone.
      this.#pending = locations;
      this.#updateTimer = setTimeout(() => this.#update(), RETRY_MS).unref();
      this.#session.models = updateModels(this.#session.models, locations);
      return;
    } finally {
      this.#site = undefined;
    }
    // Less the temporary files of a save, and the folders that it has touched.
    const isFile = (location: string): boolean =>
      this.#scanned.has(location) || Boolean(fs.existsSync(location) && fs.statSync(location).isFile());
    this.#hot.send(new Set([...locations].filter(isFile)));
    if (needsScan) this.#watch();
    clearTimeout(this.#checkTimer);
    this.#checkTimer = setTimeout(() => this.#check(), CHECK_DELAY_MS).unref();
  }

  #check(): void {
    this.#session.print(check(this.#session.models));
    writeTypes(this.#session.models[0]);
    void this.workspaces.refresh();
  }

  #findings(): Diagnostic[] {
    this.#update();
    const message = `is not in use: ${this.#loadFailure?.replace("[seamwork] ", "")}`;
    const failures: Diagnostic[] = this.#loadFailure ? [{ severity: "error", file: "The last change", message }] : [];
    return [...failures, ...check(this.#session.models)];
  }
}
