import { ADMIN_PAGE } from "../core/paths.ts";
import { findFile } from "./layers/personal-site.ts";
import type { Call } from "./route.ts";
import { sendFile } from "./send-file.ts";

/** Sends nothing that the caller's own site does not list. */
export async function sendSiteFile({ context, name, workspace: { host, person } }: Call): Promise<Response> {
  const shared = host.site();
  if (shared.hasAdminPage && `/${name}` === ADMIN_PAGE) return context.redirect(`${shared.base}admin`);
  const isAsset = name.startsWith("assets/");
  // Such as the runtime, which is the same for everyone. It need not wait for a home that is slow to compile.
  if (isAsset && shared.files.has(name)) return sendFile(context, shared, name, host.isProduction);
  const sites = await host.sitesOf(person, isAsset ? name.split("/")[1] : undefined);
  for (const site of isAsset ? sites : sites.slice(0, 1)) {
    const found = findFile(site, name);
    if (found) return sendFile(context, ...found, host.isProduction);
  }
  return context.notFound();
}
