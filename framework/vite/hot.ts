import { isCSSRequest, normalizePath, type ViteDevServer } from "vite";
import type { Models } from "../compiler/model.ts";
import { readSource } from "../compiler/text.ts";
import { type Diagnostic, formatDiagnostic } from "../core/diagnostic.ts";
import { HELLO_EVENT, type HotUpdate, RELOAD_EVENT, type Reload, UPDATE_EVENT } from "../core/inspection.ts";
import { canonicalPath, toAddress } from "../core/paths.ts";
import { devLinker } from "./dev-site.ts";
import { TreeDiff } from "./hot-diff.ts";
import type { Session } from "./session.ts";

/** Tells open pages what has changed. */
export class HotUpdates {
  /** Counts the states of the tree. It starts from the time, so that no two runs of the server share one. */
  revision = Date.now();
  readonly #session: Session;
  readonly #server: ViteDevServer;
  /** What open pages have. It stays behind while a save with a syntax error is held back. */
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
  send(locations: ReadonlySet<string>): void {
    const { models } = this.#session;
    const { moduleGraph } = this.#server.environments.client;
    for (const location of locations) this.#edited.add(location);
    this.revision++;
    moduleGraph.invalidateAll();

    // The page goes on working with the code that it has, under the overlay, and loses nothing to a slip.
    const errors = this.#syntaxErrorsIn(locations);
    if (errors.length > 0 && errors.length === locations.size && this.#server.ws.clients.size > 0) {
      this.#showSyntaxError(errors);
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
    this.#showSyntaxError(errors);
  }

  /** At most one for each of the files that have just been saved. */
  #syntaxErrorsIn(locations: ReadonlySet<string>): Diagnostic[] {
    const errors = this.#session.models.flatMap(({ scripts }) =>
      scripts.diagnostics.filter(({ isSyntax }) => isSyntax),
    );
    return [...locations].flatMap((location) => errors.find((error) => this.#locationOf(error) === location) ?? []);
  }

  #locationOf({ file }: Diagnostic): string | undefined {
    const { tree, app } = this.#session.models[0];
    return tree.files.get(canonicalPath(file))?.location ?? app.pages.get(file);
  }

  #showSyntaxError([error]: Diagnostic[]): void {
    if (error) this.showError(formatDiagnostic(error), error);
  }

  /** Shows Vite's overlay, until the next update. */
  showError(message: string, at?: Diagnostic): void {
    // With no page open, Vite would keep it for the next one, by when it may be mended.
    if (this.#server.ws.clients.size === 0) return;
    const file = at && this.#locationOf(at);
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
