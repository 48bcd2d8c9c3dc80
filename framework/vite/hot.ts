import { isCSSRequest, normalizePath, type ViteDevServer } from "vite";
import type { Models } from "../compiler/model.ts";
import { readSource } from "../compiler/text.ts";
import { type Diagnostic, describe, formatDiagnostic } from "../core/diagnostic.ts";
import { HELLO_EVENT, type HotUpdate, RELOAD_EVENT, type Reload, UPDATE_EVENT } from "../core/inspection.ts";
import { canonicalPath, toAddress } from "../core/paths.ts";
import { devLinker } from "./dev-site.ts";
import { TreeDiff } from "./hot-diff.ts";
import type { Session } from "./session.ts";

function syntaxErrorsOf(models: Models): Diagnostic[] {
  return models
    .flatMap(({ scripts }) => scripts.diagnostics)
    .filter(({ message }) => message.startsWith("does not parse"));
}

/** Tells open pages what has changed. */
export class HotUpdates {
  /** Counts the states of the tree. It starts from the time, so that no two runs of the server share one. */
  revision = Date.now();
  readonly #session: Session;
  readonly #server: ViteDevServer;
  /** What open pages have. It stays behind while a new syntax error holds an update back. */
  #sent: { models: Models; revision: number };
  readonly #edited = new Set<string>();

  constructor(session: Session, server: ViteDevServer) {
    this.#session = session;
    this.#server = server;
    this.#sent = { models: session.models, revision: this.revision };
    server.ws.on(RELOAD_EVENT, (reason) =>
      console.log(`[seamwork] Reloading a page: ${String(reason).replace(/\p{Cc}/gu, "")}`),
    );
    server.ws.on(HELLO_EVENT, (revision, client) => {
      if (revision !== this.revision)
        client.send(UPDATE_EVENT, { from: 0, to: this.revision, trees: [] } satisfies HotUpdate);
    });
  }

  /** Call it when the session has new models. */
  send(locations: Iterable<string>): void {
    const { models } = this.#session;
    const { moduleGraph } = this.#server.environments.client;
    for (const location of locations) this.#edited.add(location);
    this.revision++;
    moduleGraph.invalidateAll();

    // The page goes on working with the code that it has, under the overlay, and loses nothing to a slip.
    const errors = syntaxErrorsOf(models);
    const brokenBefore = errors.length > 0 ? syntaxErrorsOf(this.#sent.models).map(describe) : [];
    const error = errors.find((each) => !brokenBefore.includes(describe(each)));
    if (error && this.#server.ws.clients.size > 0) {
      this.showError(formatDiagnostic(error), error);
      return;
    }

    const outside = [...this.#edited].flatMap((location) => this.#reloadForOutside(location));
    const trees = models.flatMap((model) => {
      const before = this.#sent.models.find(({ level }) => level === model.level);
      if (!before) return [];
      const diff = new TreeDiff(before, model, this.#edited);
      for (const path of diff.swapped) {
        const module = moduleGraph.getModuleById(this.#session.idOf(model, path));
        if (module) moduleGraph.invalidateModule(module, new Set(), Date.now(), true);
      }
      const update = diff.toUpdate(devLinker(this.#session, model, moduleGraph));
      return { ...update, reloads: [...update.reloads, ...outside] };
    });

    this.#server.ws.send(UPDATE_EVENT, { from: this.#sent.revision, to: this.revision, trees } satisfies HotUpdate);
    this.#sent = { models, revision: this.revision };
    this.#edited.clear();
  }

  /** Shows Vite's overlay, until the next update. */
  showError(message: string, at?: Diagnostic): void {
    // With no page open, Vite would keep it for the next one, by when it may be mended.
    if (this.#server.ws.clients.size === 0) return;
    const { tree, app } = this.#session.models[0];
    const file = at && (tree.files.get(canonicalPath(at.file))?.location ?? app.pages.get(at.file));
    const line = at?.line ?? 1;
    const frame = file && `${line} | ${readSource(file, file, []).split("\n")[line - 1] ?? ""}`;
    this.#server.ws.send({
      type: "error",
      err: { message, stack: "", frame, loc: file ? { file, line, column: 0 } : undefined },
    });
  }

  /** For a file that is not in the tree. Vite itself updates the stylesheets among those. */
  #reloadForOutside(location: string): Reload[] {
    const { app } = this.#session.models[0];
    const name = this.#session.nameOf(location);
    const modules = this.#server.environments.client.moduleGraph.getModulesByFile(normalizePath(location));
    const imported = isCSSRequest(location) ? [] : [...(modules ?? [])].map(({ url }) => url);
    const addresses = [name, name.replace(/^public\//, "")].map((each) => `/${toAddress(each)}`);
    const isBesideApp = !this.#session.isInLayers(location);
    const isForVite = isCSSRequest(location) && modules !== undefined;
    const urls = isBesideApp && !isForVite && !name.endsWith(".html") ? [...imported, ...addresses] : [];
    return urls.length > 0
      ? [{ reason: `${name} changed, and the page has loaded it.`, urls: urls.map((url) => app.base + url.slice(1)) }]
      : [];
  }
}
