import type { Plugin } from "vite";
import { type BuildOptions, buildPlugins } from "./build.ts";
import { buildDepthGuard, devDepthGuard } from "./depth-guard.ts";
import { loadPlugin } from "./load.ts";
import { pageStylesPlugin } from "./page-styles.ts";
import { resolvePlugin } from "./resolve.ts";
import type { Session } from "./session.ts";

/** Set in the inline config of the `seamwork` command, which brings its own copy of the plugin. */
export const FROM_COMMAND = "seamworkCommand";

function sharedPlugins(session: Session): Plugin[] {
  const app: Plugin = {
    name: "seamwork",
    enforce: "pre",
    configResolved: {
      order: "pre",
      handler(config) {
        session.config = config;
        // A build that is tried again keeps its models, so that its failures still apply to them.
        if (session.failures.size === 0) session.load();
      },
    },
  };
  return [app, resolvePlugin(session), loadPlugin(session), pageStylesPlugin(session)];
}

export function pluginsForBuild(session: Session, options: BuildOptions): Plugin[] {
  return [...sharedPlugins(session), buildDepthGuard(session), ...buildPlugins(session, options)];
}

/** The caller imports `dev`, since that loads the whole server, which no build should wait for. */
export function pluginsForDev(session: Session, dev: Plugin): Plugin[] {
  return [...sharedPlugins(session), devDepthGuard(session), dev];
}
