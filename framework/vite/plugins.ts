import type { ConfigEnv, Plugin } from "vite";
import { type BuildOptions, buildPlugins } from "./build.ts";
import { buildDepthGuard, devDepthGuard } from "./depth-guard.ts";
import { devPlugin } from "./dev.ts";
import { loadPlugin } from "./load.ts";
import { pageStylesPlugin } from "./page-styles.ts";
import { resolvePlugin } from "./resolve.ts";
import type { Session } from "./session.ts";

/** Set in the inline config of the `seamwork` command, which brings its own copy of the plugin. */
export const FROM_COMMAND = "seamworkCommand";

export function createPlugins(session: Session, command: ConfigEnv["command"], options: BuildOptions): Plugin[] {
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
  const own =
    command === "build"
      ? [buildDepthGuard(session), ...buildPlugins(session, options)]
      : [devDepthGuard(session), devPlugin(session)];
  return [app, resolvePlugin(session), loadPlugin(session), pageStylesPlugin(session), ...own];
}
