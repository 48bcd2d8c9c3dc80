import { sendFile } from "./files.ts";
import type { Call } from "./route.ts";

/** Sends nothing that the caller's own site does not list. */
export async function sendSiteFile({ context, name, workspace: { host, person } }: Call): Promise<Response> {
  const sites = await host.sitesOf(person);
  const candidates = name.startsWith("assets/") ? sites : sites.slice(0, 1);
  const site = candidates.find((candidate) => candidate.files.has(name));
  return site ? sendFile(context, site, name, host.isProduction) : context.notFound();
}
