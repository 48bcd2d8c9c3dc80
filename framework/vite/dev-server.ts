import { createServer, type InlineConfig, type ViteDevServer } from "vite";
import { type AppArguments, asUserError, inlineConfig } from "./command.ts";
import { devPlugin } from "./dev.ts";
import { pluginsForDev } from "./plugins.ts";
import { Session } from "./session.ts";

export async function createDevServer(
  { root, layers, data, allowsScripts }: AppArguments & { allowsScripts?: boolean },
  server: InlineConfig["server"],
): Promise<ViteDevServer> {
  const session = new Session({ layers, data, purpose: "dev" });
  session.allowsScripts = allowsScripts ?? false;
  try {
    const plugins = pluginsForDev(session, devPlugin(session));
    return await createServer({ ...inlineConfig(root, /failed to load config|Pre-transform error/), plugins, server });
  } catch (error) {
    throw asUserError(session, error);
  }
}
