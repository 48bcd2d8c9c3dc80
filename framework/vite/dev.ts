import { isCSSRequest, normalizePath, type Plugin } from "vite";
import { readConfig } from "../compiler/config.ts";
import { hasHomes } from "../compiler/data-folder.ts";
import { nameWithin } from "../compiler/scan.ts";
import { checkAccounts } from "../server/access.ts";
import { openData } from "../server/files/data.ts";
import { DEFAULT_HOST } from "../server/listen.ts";
import { answerErrors, answerRequests } from "./dev-requests.ts";
import { ID_FOLDER } from "./ids.ts";
import { LiveApp } from "./live-app.ts";
import type { Session } from "./session.ts";
import { warmUpPackages } from "./warm-up.ts";

export function devPlugin(session: Session): Plugin {
  // When Vite restarts, the new server is made before the old one closes.
  const apps: LiveApp[] = [];
  return {
    name: "seamwork:dev",
    enforce: "pre",

    config: (config) => ({
      appType: "custom",
      optimizeDeps: { entries: [] },
      server: {
        host: config.server?.host ?? DEFAULT_HOST,
        cors: false,
        // Pages and layers are watched here. For a page or the generated tsconfig, Vite would send a reload of its own.
        watch: {
          ignored: [
            /\.html$/,
            "**/.seamwork/**",
            (location: string) =>
              session.isInLayers(location) || nameWithin(session.data as string, location) !== undefined,
          ],
        },
        allowedHosts: readConfig(config.root ?? ".").hosts,
        // With this, Vite sends a file only if it lies in `allow`, or a page or script has asked for it.
        fs: { strict: "extended", allow: [] },
      },
    }),

    configResolved(config) {
      const root = normalizePath(session.root);
      config.server.fs.allow.push(root + ID_FOLDER.slice(0, -1), config.cacheDir);
    },

    async configureServer(server) {
      if (hasHomes(session.models[0].app.config)) await openData(session.data as string);
      const app = new LiveApp(session, server);
      server.watcher.on("change", (location) => app.noteViteChange(location));
      apps.push(app);
      if (session.models[0].app.config.accounts) await checkAccounts(app.workspaces);
      if (server.httpServer) warmUpPackages(session, server.environments.client, server.httpServer);
      server.middlewares.use(answerRequests(server, app));
      return () => void server.middlewares.use(answerErrors(session));
    },

    closeServer: () => apps.shift()?.close(),

    // Vite keeps only the stylesheets that it serves itself. For all else it would reload the page.
    hotUpdate: ({ file, modules }) => (isCSSRequest(file) ? modules : []),
  };
}
