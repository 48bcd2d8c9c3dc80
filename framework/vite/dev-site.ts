import type { EnvironmentModuleGraph, ViteDevServer } from "vite";
import type { Model } from "../compiler/model.ts";
import { type Linker, locateUnbundled } from "../compiler/pack.ts";
import { entryFile, type Page } from "../compiler/page.ts";
import { type Delivery, finishPage } from "../compiler/page-output.ts";
import { Plan } from "../compiler/plan.ts";
import { addVersionFiles, createSite, type Linked, type VersionFiles } from "../compiler/publish.ts";
import { facadeOf } from "../compiler/script.ts";
import type { Site } from "../compiler/site.ts";
import { toAddress } from "../core/paths.ts";
import type { Session } from "./session.ts";

/** There is one version in development, which open pages follow through hot updates. */
export const DEV_VERSION = "dev";

export interface DevSite {
  site: Site;
  delivery: Delivery;
  pages: Map<string, { page: Page; linked: Linked }>;
}

/** The same site as a build's, but that its scripts come from Vite, one by one. */
export function createDevSite(session: Session, graph: EnvironmentModuleGraph, revision: number): DevSite {
  const files: VersionFiles = new Map();
  const pages: DevSite["pages"] = new Map();

  for (const model of session.models) {
    const linked = { model, plan: new Plan(model), linker: devLinker(session, model, graph) };
    for (const script of model.scripts.shared) {
      files.set(`${model.level}/${entryFile(script.path)}`, () =>
        facadeOf(script, urlOf(session, model, script.path, graph)),
      );
    }
    addVersionFiles(files, linked, session.models);
    for (const page of model.pages) pages.set(page.path.slice(1), { page, linked });
  }
  const delivery = { version: DEV_VERSION, hasServer: true, revision };
  return { site: createSite(session.models, DEV_VERSION, files), delivery, pages };
}

export async function renderPage(server: ViteDevServer, { pages, delivery }: DevSite, name: string): Promise<string> {
  const { page, linked } = pages.get(name) as { page: Page; linked: Linked };
  return finishPage(await transformPage(server, page), page, linked, delivery);
}

export function transformPage(server: ViteDevServer, page: Page): Promise<string> {
  return server.transformIndexHtml(toAddress(page.path), page.html).catch((error) => {
    server.config.logger.error(`[seamwork] ${page.path} is sent without Vite's changes: ${error.message}`);
    return page.html;
  });
}

/** With the timestamp that Vite puts in imports of an updated module, or else it would run twice. */
function urlOf(session: Session, model: Model, path: string, graph: EnvironmentModuleGraph): string {
  const id = session.idOf(model, path);
  const timestamp = graph.getModuleById(id)?.lastHMRTimestamp;
  return model.app.base + id.slice(session.root.length + 1) + (timestamp ? `?t=${timestamp}` : "");
}

export function devLinker(session: Session, model: Model, graph: EnvironmentModuleGraph): Linker {
  return {
    locate: (path) => locateUnbundled(model, path) ?? { file: urlOf(session, model, path, graph) },
    importsOf: () => undefined,
    common: [],
  };
}
