import { normalizePath, type Plugin } from "vite";
import { rewriteCss } from "../compiler/css.ts";
import { locate } from "../compiler/references.ts";
import type { Session } from "./session.ts";

/** Vite reads what a page's own stylesheet refers to from disk. This points it at the layer that wins. */
export function pageStylesPlugin(session: Session): Plugin {
  function toLocation(reference: string): string | undefined {
    const target = reference.startsWith("/mod/") ? locate(session.models[0], reference, "/") : undefined;
    // Vite would read whatever a home's stylesheet told it to.
    const layers = session.models[0].app.layers.filter(({ isPersonal }) => !isPersonal);
    const file =
      target?.file && layers.flatMap(({ files }) => files).findLast(({ source }) => source === target.file?.source);
    return file && normalizePath(file.location) + target.suffix;
  }
  return {
    name: "seamwork:page-styles",
    enforce: "pre",
    transform: {
      filter: { id: /\.css(\?|$)/, code: "/mod/" },
      handler: (code) => ({ code: rewriteCss(code, toLocation).text, map: null }),
    },
  };
}
