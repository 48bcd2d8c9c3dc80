import type { Model } from "../compiler/model.ts";
import type { Linker } from "../compiler/pack.ts";
import { entryFile, type Page } from "../compiler/page.ts";
import { Plan } from "../compiler/plan.ts";
import { addVersionFiles, createSite, facadeOf, type Linked, type VersionFiles } from "../compiler/publish.ts";
import type { Site } from "../compiler/site.ts";
import { toUrl } from "./ids.ts";
import type { Session } from "./session.ts";

/** There is one version in development, since every change reloads the open pages. */
export const DEV_VERSION = "dev";

export interface DevSite {
  site: Site;
  pages: Map<string, { page: Page; linked: Linked }>;
}

/** The same site as a build's, but that its scripts come from Vite, one by one. */
export function createDevSite(session: Session): DevSite {
  const files: VersionFiles = new Map();
  const pages: DevSite["pages"] = new Map();

  for (const model of session.models) {
    const linked = { model, plan: new Plan(model), linker: linkerFor(model) };
    for (const script of model.scripts.modules.values()) {
      files.set(`${model.level}/${entryFile(script.path)}`, () => facadeOf(script, urlOf(model, script.path)));
    }
    addVersionFiles(files, linked);
    for (const page of model.pages) pages.set(page.path.slice(1), { page, linked });
  }
  return { site: createSite(session.models, DEV_VERSION, files), pages };
}

export function urlOf(model: Model, path: string): string {
  const source = model.tree.files.get(path)?.source ?? path;
  return model.app.base + toUrl({ level: model.level, form: "module", source }).slice(1);
}

function linkerFor(model: Model): Linker {
  return {
    locate(path) {
      const problem = model.scripts.modules.get(path)?.problem;
      return problem ? { problem } : { file: urlOf(model, path) };
    },
    importsOf: () => undefined,
    common: [],
  };
}
