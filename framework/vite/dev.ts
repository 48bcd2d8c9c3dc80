import { normalizePath, type Plugin, type ViteDevServer } from "vite";
import { readConfig } from "../compiler/config.ts";
import { type Inputs, inputsOf, isInput } from "../compiler/inputs.ts";
import { diagnosticsOf } from "../compiler/model.ts";
import { messageOf } from "../core/diagnostic.ts";
import { DEFAULT_HOST } from "../server/listen.ts";
import { answerErrors, answerRequests } from "./dev-requests.ts";
import { createDevSite, type DevSite } from "./dev-site.ts";
import { ID_FOLDER } from "./ids.ts";
import type { Session } from "./session.ts";

/** Lets the writes of one save land before the tree is read again. */
const QUIET_MS = 25;

/** The app as the dev server sends it, read again after each change. */
class LiveApp {
  readonly #session: Session;
  readonly #server: ViteDevServer;
  #site!: DevSite;
  #inputs!: Inputs;
  #timer: NodeJS.Timeout | undefined;

  constructor(session: Session, server: ViteDevServer) {
    this.#session = session;
    this.#server = server;
    this.#adopt();
  }

  /** A request that follows a change at once does not wait for the timer. */
  current(): DevSite {
    if (this.#timer) this.#refresh();
    return this.#site;
  }

  noteChange(location: string): void {
    const isImported = this.#server.environments.client.moduleGraph.getModulesByFile(normalizePath(location));
    if (!isImported && !isInput(this.#inputs, location)) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#refresh(), QUIET_MS).unref();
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

  #adopt(): void {
    const { models, config } = this.#session;
    this.#session.print(diagnosticsOf(models));
    this.#site = createDevSite(this.#session);
    this.#inputs = inputsOf(models[0].app, config.publicDir);
    this.#server.watcher.add([...this.#inputs.folders, ...this.#inputs.trees.slice(0, 1)]);
  }

  #refresh(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const { moduleGraph, hot } = this.#server.environments.client;
    try {
      this.#session.load();
    } catch (error) {
      const message = `[seamwork] ${messageOf(error)}`;
      console.error(message);
      hot.send({ type: "error", err: { message, stack: "" } });
      return;
    }
    this.#adopt();
    moduleGraph.invalidateAll();
    hot.send({ type: "full-reload" });
  }
}

export function devPlugin(session: Session): Plugin {
  return {
    name: "seamwork:dev",
    enforce: "pre",

    config: (config) => ({
      appType: "custom",
      optimizeDeps: { entries: [] },
      server: {
        host: config.server?.host ?? DEFAULT_HOST,
        cors: false,
        allowedHosts: readConfig(config.root ?? ".").hosts,
        // With this, Vite sends a file only if it lies in `allow`, or a page or script has asked for it.
        fs: { strict: "extended", allow: [] },
      },
    }),

    configResolved(config) {
      const root = normalizePath(session.root);
      config.server.fs.allow.push(root + ID_FOLDER.slice(0, -1), config.cacheDir);
    },

    configureServer(server) {
      const app = new LiveApp(session, server);
      server.watcher.on("all", (_, location) => app.noteChange(location));
      server.httpServer?.once("listening", () => app.warmUpPackages());
      server.middlewares.use(answerRequests(server, () => app.current()));
      return () => void server.middlewares.use(answerErrors(session));
    },

    // Vite's own updates put timestamps in the addresses of imports, which would run a module twice.
    hotUpdate: () => [],
  };
}
