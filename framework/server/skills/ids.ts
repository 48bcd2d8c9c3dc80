// The ids of the API. A `~` in a folder's name is doubled, so no folder can have the id of a public skill or a rival.
import { createHash } from "node:crypto";

const MAX_SLUG_LENGTH = 64;
/** Windows' devices, and the folder that no scan enters. */
const RESERVED = /^(con|prn|aux|nul|com\d|lpt\d|node_modules)$/i;

export function plainId(catalogId: string): string {
  return catalogId.replaceAll("~", "~~");
}

/** For a skill whose id in the catalog is another's too. */
export function rivalId(catalogId: string, path: string): string {
  return `~${shortHash(path)}~${plainId(catalogId)}`;
}

export function publicId(owner: string, id: string): string {
  // A rival's id starts with a `~` of its own.
  return id.startsWith("~") ? `${owner}~-${id}` : `${owner}~${id}`;
}

/** A name as one that is safe in a URL, and for a file or folder on every system. */
export function slugOf(name: string, kind: "skill" | "script"): string {
  const slug = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[^\w-]+/g, "-")
    .slice(0, MAX_SLUG_LENGTH)
    .replace(/^-+|-+$/g, "");
  if (!slug) return `${kind}-${shortHash(name)}`;
  return RESERVED.test(slug) ? `${slug}-${kind}` : slug;
}

/** `slug`, or else the first free one of `slug-2`, `slug-3` and so on. */
export function firstFree(slug: string, isTaken: (lowerCase: string) => boolean): string {
  let candidate = slug;
  for (let count = 2; isTaken(candidate.toLowerCase()); count++) candidate = `${slug}-${count}`;
  return candidate;
}

export function shortHash(text: string, length = 8): string {
  return createHash("sha256").update(text).digest("hex").slice(0, length);
}
