import type { Plugin } from "vite";
import { FileFailure } from "../compiler/errors.ts";
import { applyCss, scriptFor, throwingScript } from "../compiler/forms.ts";
import { isPersonal } from "../compiler/references.ts";
import { findSyntaxError } from "../compiler/syntax.ts";
import { importsOf, utilitiesNamedIn } from "../compiler/utilities.ts";
import { canonicalPath } from "../core/paths.ts";
import { parseId, type TreeId, withoutQuery } from "./ids.ts";
import type { Session } from "./session.ts";

/** A second Alpine would have its own stores and reactivity, so `alpinejs` is the page's. */
export const ALPINE_ID = "\0seamwork:alpine";
/** Stands in for Vite's preload helper, which has nothing to preload here and needs a `window`. */
export const IMPORT_HELPER_ID = "\0seamwork:import:";
/** A stylesheet that a script imports applies when that script runs, and not when its chunk arrives. */
export const STYLE_ID = "\0seamwork:style:";

function styleScript(file: string): string {
  const classNames = /\.module\.\w+$/.test(file) ? `export { default } from ${JSON.stringify(file)};` : "";
  return `import css from ${JSON.stringify(`${file}?inline`)};\n${applyCss()}\n${classNames}`;
}

function loadFromTree(session: Session, id: string, { level, form, source }: TreeId): string | null {
  const model = session.model(level);
  const script = session.scriptOf(id);
  const problem = session.problemOf(id);
  if (problem) return throwingScript(problem);
  const file = model.tree.files.get(canonicalPath(source));
  // Nothing imports a home's file in this form, but the dev server can be asked for any id.
  if (form === "module" && isPersonal(model, script?.owner ?? file?.path ?? "")) return "export {};";
  return script ? script.code : ((file && scriptFor(model, file, form)) ?? null);
}

/** Gives Vite the code behind the ids that `resolve.ts` makes. */
export function loadPlugin(session: Session): Plugin {
  return {
    name: "seamwork:load",
    enforce: "pre",

    load: {
      filter: { id: /[@\0]seamwork[/:]/ },
      handler(id) {
        if (id === ALPINE_ID) return "export const { Alpine } = globalThis;\nexport default Alpine;";
        if (id.startsWith(IMPORT_HELPER_ID)) return "export function __vitePreload(load) { return load(); }";
        if (id.startsWith(STYLE_ID)) return styleScript(id.slice(STYLE_ID.length, -".js".length));
        const parsed = parseId(id);
        return parsed ? loadFromTree(session, id, parsed) : null;
      },
    },

    // For the app's scripts outside `mod/`, what the compiler does for those inside.
    transform: {
      filter: { id: { include: /\.[cm]?[jt]sx?(\?|$)/, exclude: /\/(node_modules|\.vite)\/|[@\0]seamwork[/:]/ } },
      handler(code, id) {
        // The dev server does not parse JavaScript, and the browser's own error would name no file.
        const isUnchecked = session.config.command === "serve" && /\.m?js$/.test(withoutQuery(id));
        const name = session.nameOf(id);
        const problem = isUnchecked && findSyntaxError({ name, text: code, isTypeScript: false }, "module");
        if (problem) throw new FileFailure(problem);
        const utilities = utilitiesNamedIn(code);
        return utilities.length > 0 ? { code: importsOf(utilities) + code, map: null } : null;
      },
    },
  };
}
