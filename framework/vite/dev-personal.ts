// With accounts, `dev` lays each person's layers over its app as `serve` does, but in its own process.
import type { ViteDevServer } from "vite";
import { labelOf } from "../compiler/data-folder.ts";
import { type OverlayRequest, Overlays } from "../compiler/overlay/overlay.ts";
import type { Site } from "../compiler/site.ts";
import { compileWhatWill } from "../server/layers/compile-personal.ts";
import { layOver } from "../server/layers/personal-site.ts";
import { devLinker, transformPage } from "./dev-site.ts";
import type { Session } from "./session.ts";

export async function compileForDev(
  session: Session,
  server: ViteDevServer,
  shared: Site,
  personal: OverlayRequest,
): Promise<Site> {
  const [model] = session.models;
  const pages = new Map<string, string>();
  for (const page of model.pages) pages.set(page.path, await transformPage(server, page));
  const overlays = new Overlays({
    model,
    pages,
    version: shared.version,
    data: session.data as string,
    imported: session.imported,
    linkerFor: (each) => devLinker(session, each, server.environments.client.moduleGraph),
  });

  return compileWhatWill(personal, shared, async (request) => {
    const { overlay } = overlays.create(request);
    const top = request.layers.at(-1);
    if (!overlay.needToBundle || !top) return layOver(shared, overlay);
    const message = `works in full only in serve, which can bundle for one person: ${overlay.needToBundle}.`;
    const notices = [...request.notices, { severity: "warning" as const, file: labelOf(top), message }];
    return layOver(shared, overlays.create({ ...request, notices }).overlay);
  });
}
