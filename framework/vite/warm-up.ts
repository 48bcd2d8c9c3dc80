import type { Server } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { type DevEnvironment, isCSSRequest } from "vite";
import { BRIDGE_OWNER } from "../compiler/personal.ts";
import { parseId } from "./ids.ts";
import type { Session } from "./session.ts";

/** A plugin that waits for Vite to be idle would otherwise wait for ever. */
const MAX_HOLD_MS = 10_000;

/** No public call keeps Vite from being idle. A browser test shows whether this one still does. */
type Holdable = DevEnvironment & { _registerRequestProcessing?(id: string, done: () => Promise<unknown>): void };

/** Packages that Vite meets only after a page has loaded would make it reload that page. */
export function warmUpPackages(session: Session, client: Holdable, server: Server): void {
  const found = new Promise((resolve) => server.once("listening", resolve)).then(() =>
    Promise.race([findPackages(session, client), sleep(MAX_HOLD_MS, undefined, { ref: false })]),
  );
  // Vite converts what it has met as soon as it has been idle for 50 ms, which a busy machine can be midway.
  client._registerRequestProcessing?.("seamwork:warm-up", () => found);
}

/** A failure is passed over here, and reported when a page asks for the script. */
async function findPackages(session: Session, client: DevEnvironment): Promise<void> {
  const seen = new Set<string>();

  /** Vite itself follows only static imports, and a script outside the tree may import a package on demand. */
  async function visit(url: string): Promise<void> {
    if (seen.has(url) || isCSSRequest(url)) return;
    seen.add(url);
    await client.transformRequest(url);
    const imported = [...((await client.moduleGraph.getModuleByUrl(url))?.importedModules ?? [])];
    const outside = imported.filter(({ id }) => id && !parseId(id) && !client.depsOptimizer?.isOptimizedDepFile(id));
    await Promise.allSettled(outside.map((module) => visit(module.url)));
  }

  const starts = session.models.flatMap((model) =>
    model.scripts.shared
      // Vite converts these all at once, so one that a home wants and that fails would take the app's with it.
      .filter(({ owner, importsPackages }) => importsPackages && owner !== BRIDGE_OWNER)
      .map(({ path }) => session.idOf(model, path)),
  );
  await Promise.allSettled(starts.map(visit));
}
