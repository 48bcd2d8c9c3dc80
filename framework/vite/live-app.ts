import fs from "node:fs";
import { normalizePath, type ViteDevServer } from "vite";
import { check } from "../compiler/checks/index.ts";
import { type Inputs, inputsOf, isInput } from "../compiler/inputs.ts";
import { updateModels } from "../compiler/model.ts";
import { writeTypes } from "../compiler/types.ts";
import { messageOf } from "../core/diagnostic.ts";
import { Changes } from "./changes.ts";
import { createDevSite, type DevSite } from "./dev-site.ts";
import { HotUpdates } from "./hot.ts";
import type { Session } from "./session.ts";

/** The checks wait until the page has had its update. */
const CHECK_DELAY_MS = 200;
/** Files that decide what the tree holds. */
const DECIDES_TREE = /(^|[/\\])(seamwork\.ya?ml|module\.yaml|package(-lock)?\.json)$/;

/** The app as the dev server sends it, kept up to date with the files. */
export class LiveApp {
  readonly #session: Session;
  readonly #server: ViteDevServer;
  readonly #hot: HotUpdates;
  readonly #changes = new Changes((locations) => this.#update(locations));
  #site: DevSite | undefined;
  #inputs!: Inputs;
  /** The locations that the last scan found. */
  #scanned!: Set<string>;
  #hasFailedToLoad = false;
  #checkTimer: NodeJS.Timeout | undefined;

  constructor(session: Session, server: ViteDevServer) {
    this.#session = session;
    this.#server = server;
    this.#hot = new HotUpdates(session, server);
    this.#watch();
    this.#check();
  }

  /** A request that follows a change at once does not wait for the batch. */
  current(): DevSite {
    this.#changes.flush();
    this.#site ??= createDevSite(this.#session, this.#server.environments.client.moduleGraph, this.#hot.revision);
    return this.#site;
  }

  noteChange(location: string): void {
    if (this.#isImported(location) || isInput(this.#inputs, location)) this.#changes.note(location);
  }

  /** Packages that Vite meets only after a page has loaded would make it reload that page. */
  warmUpPackages(): void {
    for (const model of this.#session.models) {
      for (const script of model.scripts.modules.values()) {
        if (!script.importsPackages) continue;
        // A failure is reported when a page asks for the script.
        this.#server.environments.client.transformRequest(this.#session.idOf(model, script.path)).catch(() => {});
      }
    }
  }

  #isImported(location: string): boolean {
    return this.#server.environments.client.moduleGraph.getModulesByFile(normalizePath(location)) !== undefined;
  }

  #watch(): void {
    const { app } = this.#session.models[0];
    const inLayers = app.layers.flatMap((layer) => layer.files.map((file) => file.location));
    this.#scanned = new Set([...inLayers, ...app.pages.values(), ...app.publicFiles.values()]);
    this.#inputs = inputsOf(app, this.#session.config.publicDir);
    // Vite watches its root. The first of the trees is the first-party one, which has no folder of its own here.
    const others = [...this.#inputs.folders, ...this.#inputs.trees.slice(0, 1)];
    this.#server.watcher.add(others.filter((folder) => folder !== app.root));
  }

  /** Whether a file has come or gone, where an edit, or a temporary file that is gone again, needs no scan. */
  #changesTree(location: string): boolean {
    if (DECIDES_TREE.test(location)) return true;
    const isThere = fs.existsSync(location);
    return this.#scanned.has(location) ? !isThere : isThere && !this.#isImported(location);
  }

  #update(locations: Set<string>): void {
    const needsScan = this.#hasFailedToLoad || [...locations].some((location) => this.#changesTree(location));
    try {
      if (needsScan) this.#session.load();
      else this.#session.models = updateModels(this.#session.models, locations);
      this.#hasFailedToLoad = false;
    } catch (error) {
      const message = `[seamwork] ${messageOf(error)} The last good version is still being served.`;
      this.#hasFailedToLoad = true;
      console.error(message);
      this.#hot.showError(message);
      this.#session.models = updateModels(this.#session.models, locations);
      return;
    } finally {
      this.#site = undefined;
    }
    this.#hot.send(locations);
    if (needsScan) this.#watch();
    clearTimeout(this.#checkTimer);
    this.#checkTimer = setTimeout(() => this.#check(), CHECK_DELAY_MS).unref();
  }

  #check(): void {
    this.#session.print(check(this.#session.models));
    writeTypes(this.#session.models[0]);
  }
}
