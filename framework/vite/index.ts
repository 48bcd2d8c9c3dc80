import type { ConfigEnv, Plugin } from "vite";
import { devPlugin } from "./dev.ts";
import { FROM_COMMAND, pluginsForBuild, pluginsForDev } from "./plugins.ts";
import { Session } from "./session.ts";

function onlyIn(command: ConfigEnv["command"], plugins: Plugin[]): Plugin[] {
  const apply: Plugin["apply"] = (config, env) => {
    const isOtherTool = env.isPreview || (env.command === "serve" && env.mode === "test");
    return env.command === command && !isOtherTool && !(FROM_COMMAND in config);
  };
  return plugins.map((plugin) => ({ ...plugin, apply }));
}

/** Makes `vite` and `vite build` do what `seamwork dev` and `seamwork build` do. The app is Vite's root. */
export function seamwork(): Plugin[] {
  const inDev = new Session({ purpose: "dev" });
  return [
    ...onlyIn("serve", pluginsForDev(inDev, devPlugin(inDev))),
    ...onlyIn("build", pluginsForBuild(new Session({}), { forServer: false })),
  ];
}

export default seamwork;
