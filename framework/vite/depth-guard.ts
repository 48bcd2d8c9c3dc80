// Scripts outside the tree reach the bundler unread by the compiler, and one that nests too deeply would end the process.
import { createIdResolver, type Plugin } from "vite";
import { FileFailure } from "../compiler/errors.ts";
import { throwingScript } from "../compiler/forms.ts";
import { findDepthError } from "../compiler/syntax.ts";
import { readSource } from "../compiler/text.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import type { Session } from "./session.ts";

const NAME = "seamwork:depth";
const SCRIPT = /\.[cm]?[jt]sx?(\?|$)/;
const PACKAGE = /^[\w@][^:]*$/;

/** Has `replace` deal with each script that is too deep. */
function guard(session: Session, replace: (problem: Diagnostic, id: string) => string) {
  return {
    filter: { id: { include: SCRIPT, exclude: /[@\0]seamwork[/:]/ } },
    handler(code: string, id: string): string | undefined {
      const problem = findDepthError(code, session.nameOf(id));
      return problem && replace(problem, id);
    },
  };
}

export function buildDepthGuard(session: Session): Plugin {
  function setAside(problem: Diagnostic, id: string): never {
    session.failures.set(id, problem);
    throw new FileFailure(problem);
  }
  return { name: NAME, enforce: "pre", transform: guard(session, setAside) };
}

export function devDepthGuard(session: Session): Plugin {
  const soundEntries = new Set<string>();
  let resolve: ReturnType<typeof createIdResolver>;

  /** Vite converts all packages at once, so this one fails only when it runs. Any name can be imported from CommonJS. */
  function throwLater(problem: Diagnostic): string {
    session.print([problem], { keepEarlier: true });
    return `export * from "data:text/javascript,module.exports={}";\n${throwingScript(problem)}`;
  }

  return {
    name: NAME,
    enforce: "pre",
    config: () => ({
      optimizeDeps: { rolldownOptions: { plugins: [{ name: NAME, transform: guard(session, throwLater) }] } },
    }),
    configResolved(config) {
      resolve = createIdResolver(config, { scan: true });
    },
    // Vite parses a package's entry with no plugins, as soon as it has resolved it.
    resolveId: {
      filter: { id: PACKAGE },
      async handler(specifier, importer) {
        const entry = await resolve(this.environment, specifier, importer);
        if (!entry || !SCRIPT.test(entry) || soundEntries.has(entry)) return;
        const problem = findDepthError(readSource(entry, entry, []), session.nameOf(entry));
        if (problem) throw new FileFailure(problem);
        soundEntries.add(entry);
      },
    },
  };
}
