import { sendFile } from "./files.ts";
import { findFile } from "./layers/personal-site.ts";
import type { Call } from "./route.ts";

/** Sends nothing that the caller's own site does not list. */
export async function sendSiteFile({ context, name, workspace: { host, person } }: Call): Promise<Response> {
  const isAsset = name.startsWith("assets/");
  const sites = await host.sitesOf(person, isAsset ? name.split("/")[1] : undefined);
  for (const site of isAsset ? sites : sites.slice(0, 1)) {
    const found = findFile(site, name);
    if (found) return sendFile(context, ...found, host.isProduction);
  }
  return context.notFound();
}
