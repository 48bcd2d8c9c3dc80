// A person's site holds only what differs from the shared one, and leads to that for the rest.
import type { Overlay } from "../../compiler/overlay/overlay.ts";
import { contentOf, type Site, versionFolder } from "../../compiler/site.ts";
import { codeOfPack, decodePack } from "../../core/wire.ts";

/** About what a skill's entry takes in memory. */
const SKILL_BYTES = 1500;

export function layOver(shared: Site, { version, files, extensions, offer, problems }: Overlay): Site {
  const site: Site = {
    ...shared,
    version,
    files,
    extensions: new Map(shared.extensions).set(2, new Map([...(shared.extensions.get(2) ?? []), ...extensions])),
    offer: offer ?? shared.offer,
    personal: { under: shared, problems },
  };
  for (const [name, text] of files) {
    const twin = name.startsWith("assets/") && contentOf(shared, sharedName(site, shared, name));
    if (typeof text === "string" && typeof twin === "string" && decodePack(text))
      files.set(name, codeOfPack(twin) + text);
  }
  return site;
}

/** The site that holds the file `name` of `site`, and its name there. */
export function findFile(site: Site, name: string): [holder: Site, name: string] | undefined {
  if (site.files.has(name)) return [site, name];
  const under = site.personal?.under;
  const twin = under && sharedName(site, under, name);
  if (!twin || !under.files.has(twin)) return undefined;

  // A script's stable address leads into a version, which has to be the person's own.
  const facade = /^mod\/.*\.m?js$/s.test(name) && contentOf(under, name);
  if (typeof facade !== "string") return [under, twin];
  site.files.set(name, facade.replaceAll(versionFolder(under.version), versionFolder(site.version)));
  return [site, name];
}

function sharedName(site: Site, shared: Site, name: string): string {
  const folder = versionFolder(site.version);
  return name.startsWith(folder) ? versionFolder(shared.version) + name.slice(folder.length) : name;
}

/** A rough measure of the memory that a site takes beyond the shared one. */
export function weightOf(site: Site, shared: Site): number {
  let bytes = site.offer === shared.offer ? 0 : (site.offer?.skills.found.size ?? 0) * SKILL_BYTES;
  for (const [name, content] of site.files) bytes += name.length + (typeof content === "string" ? content.length : 0);
  return bytes;
}
