import type { Rolldown } from "vite";
import type { Model } from "../compiler/model.ts";
import type { Plan } from "../compiler/plan.ts";
import { reach } from "../core/collections.ts";
import { compareText } from "../core/order.ts";
import { ADMIN_PAGE } from "../core/paths.ts";
import { hashName } from "../core/wire.ts";
import { assignChunks, type Root } from "./chunks.ts";
import { portableId } from "./ids.ts";
import type { Session } from "./session.ts";
import { splitHeavyViews } from "./split-views.ts";

/** Decides the chunks from the plans and the bundler's finished module graph. */
export function planChunks(
  session: Session,
  plans: Map<Model, Plan>,
  context: Rolldown.PluginContext,
): Map<string, string> {
  const names = new Map([...context.getModuleIds()].map((id) => [id, portableId(session.root, id)]));
  const nameOf = (id: string): string => names.get(id) ?? id;
  const byName = (a: string, b: string): number => compareText(nameOf(a), nameOf(b));
  const modules = new Map([...names.keys()].sort(byName).map((id) => [id, readModule(context, id)]));
  const pages: Root[] = [];
  const views: Root[] = [];
  const others: Root[] = [];
  const admin: Root[] = [];

  for (const [model, plan] of plans) {
    const toRoot = (key: string, paths: Iterable<string>): Root => ({
      chunk: `${model.level}/${hashName(key)}`,
      ids: [...paths].map((path) => session.idOf(model, path)),
    });
    for (const [{ path, scripts }, contents] of plan.pages) {
      // The admin page takes the chunks as they are, and splits none of the app's.
      (path === ADMIN_PAGE ? admin : pages).push(toRoot(path, [...contents.scripts, ...scripts]));
    }
    for (const [key, contents] of plan.packs) {
      if (plan.entrances.has(key)) views.push(toRoot(key, contents().scripts));
      else if (key.startsWith("hook:") || key === "skills" || key === "home")
        others.push(toRoot(key, contents().scripts));
    }
  }

  // What is left is imported at run time. Scripts in an import cycle have no first one, and come last.
  const alone = (id: string): Root => ({ chunk: `lazy/${hashName(nameOf(id))}`, ids: [id] });
  const isBundled = (id: string): boolean => modules.get(id)?.isExternal === false;
  const scripts = [...modules.keys()].filter(
    (id) => isBundled(id) && (session.scriptOf(id) || modules.get(id)?.isLazy),
  );
  const firsts = scripts.filter((id) => modules.get(id)?.isLazy || modules.get(id)?.importers.length === 0);

  const outsideImporters = [...modules].filter(([, module]) => !module.imports.every(isBundled)).map(([id]) => id);
  const tainted = reach(outsideImporters, (id) => modules.get(id)?.importers ?? []);
  const importsOf = (id: string): string[] => modules.get(id)?.imports.filter(isBundled) ?? [];
  const chunks = assignChunks([pages, views, others, admin, firsts.map(alone), scripts.map(alone)], {
    importsOf,
    external: new Set([...tainted].sort(byName)),
  });
  splitHeavyViews(chunks, pages, views, {
    importsOf,
    lazyImportersOf: (id) => modules.get(id)?.lazyImporters ?? [],
    sizeOf: (id) => modules.get(id)?.size ?? 0,
  });
  return chunks;
}

// Each field of the bundler's module info is a call into native code, so they are read once.
function readModule(context: Rolldown.PluginContext, id: string) {
  const info = context.getModuleInfo(id);
  const lazyImporters = info?.dynamicImporters ?? [];
  const size = info?.code?.length;
  return {
    imports: info?.importedIds ?? [],
    importers: info?.importers ?? [],
    lazyImporters,
    isLazy: lazyImporters.length > 0,
    size,
    isExternal: size === undefined,
  };
}
