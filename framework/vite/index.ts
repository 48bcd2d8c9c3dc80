import type { Plugin } from "vite";
import { createPlugins, FROM_COMMAND } from "./plugins.ts";
import { Session } from "./session.ts";

/** Makes `vite` and `vite build` do what `seamwork dev` and `seamwork build` do. The app is Vite's root. */
export function seamwork(): Plugin[] {
  return (["serve", "build"] as const).flatMap((command) =>
    createPlugins(new Session({ purpose: command === "serve" ? "dev" : undefined }), command, { forServer: false }).map(
      (plugin): Plugin => ({
        ...plugin,
        apply(config, env) {
          const isOtherTool = env.isPreview || (env.command === "serve" && env.mode === "test");
          return env.command === command && !isOtherTool && !(FROM_COMMAND in config);
        },
      }),
    ),
  );
}

export default seamwork;
