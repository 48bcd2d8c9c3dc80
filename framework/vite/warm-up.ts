import type { DevEnvironment } from "vite";
import { BRIDGE_OWNER } from "../compiler/personal.ts";
import { parseId } from "./ids.ts";
import type { Session } from "./session.ts";

/** Packages that Vite meets only after a page has loaded would make it reload that page. */
export function warmUpPackages(session: Session, client: DevEnvironment): void {
  const seen = new Set<string>();

  /** Vite itself follows only static imports, and a script outside the tree may import a package on demand. */
  async function visit(url: string): Promise<void> {
    if (seen.has(url)) return;
    seen.add(url);
    await client.transformRequest(url);
    const imported = [...((await client.moduleGraph.getModuleByUrl(url))?.importedModules ?? [])];
    const outside = imported.filter(({ id }) => id && !parseId(id) && !client.depsOptimizer?.isOptimizedDepFile(id));
    await Promise.all(outside.map((module) => visit(module.url)));
  }

  for (const model of session.models) {
    for (const { path, owner, importsPackages } of model.scripts.shared) {
      // Vite converts these all at once, so one that a home wants and that fails would take the app's with it.
      if (owner === BRIDGE_OWNER) continue;
      // A failure is reported when a page asks for the script.
      if (importsPackages) visit(session.idOf(model, path)).catch(() => {});
    }
  }
}
