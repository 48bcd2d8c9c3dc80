import { z } from "zod";
import { contentOf, rootFolder, type Site } from "../compiler/site.ts";
import { remember } from "../core/collections.ts";
import { toAddress } from "../core/paths.ts";
import { matchesPattern } from "../core/patterns.ts";
import type { Level } from "../core/tree.ts";
import { decodePack, type Pack, packFile } from "../core/wire.ts";
import { findFile } from "./layers/personal-site.ts";
import { Refusal } from "./refusal.ts";
import type { Call } from "./route.ts";

const MAX_REQUESTS = 20_000;
/** A `*` for a folder searches the whole tree, so a body holds only so many of those. */
const MAX_SEARCHES = 100;
/** As many as a layer can hold. A small body could otherwise ask for the same ones without end. */
const MAX_FOUND = 200_000;

const patterns = z.array(z.string().max(4096)).max(100);
const bodySchema = z
  .object({
    requests: z.array(z.object({ patterns })).max(MAX_REQUESTS).optional(),
    patterns: patterns.optional(),
    version: z.string().optional(),
    maxLayer: z.int().min(0).optional(),
  })
  .refine((body) => body.requests || body.patterns, 'Send "requests" or "patterns"');

/** Answers `POST /api/extensions_load`. */
export async function answerLookup({ context, workspace }: Call): Promise<Response> {
  const parsed = bodySchema.safeParse(await context.req.json().catch(() => undefined));
  if (!parsed.success) throw new Refusal(400, `The body must be JSON: ${z.prettifyError(parsed.error)}`);
  const body = parsed.data;

  const sites = await workspace.host.sitesOf(workspace.person, body.version);
  const site = sites.find((candidate) => (body.version ?? candidate.version) === candidate.version);
  if (!site) throw new Refusal(410, "That version of the app is no longer served. Reload the page.");
  const requests = body.requests ?? [{ patterns: body.patterns ?? [] }];
  if (requests.flatMap((request) => request.patterns).filter(isSearch).length > MAX_SEARCHES) {
    throw new Refusal(400, `At most ${MAX_SEARCHES} patterns may have a * for a folder.`);
  }

  const level = Math.min(body.maxLayer ?? 2, 2) as Level;
  const folders = site.extensions.get(level) ?? new Map();
  const sent = new Set<string>();
  const found = new Map<string, string[]>();
  let count = 0;
  function find(pattern: string): string[] {
    const paths = remember(found, pattern, () => findFiles(folders, pattern));
    count += paths.length;
    if (count > MAX_FOUND) throw new Refusal(400, `A lookup may find at most ${MAX_FOUND} files.`);
    return paths;
  }
  const results = requests.map((request) => {
    const paths = new Set(request.patterns.flatMap(find));
    const seam = /^html\/(.+)\/\*\.html$/s.exec(request.patterns[0] ?? "")?.[1];
    // Only a page can use a pack, and a page says which version it is on.
    const wantsPack = body.version !== undefined && seam !== undefined && !sent.has(seam);
    if (wantsPack) sent.add(seam);
    return {
      ...request,
      extensions: [...paths].map(toAddress),
      pack: wantsPack ? readPack(site, level, seam) : undefined,
    };
  });
  return context.json(body.requests ? { results } : { extensions: results[0]?.extensions });
}

function folderOf(pattern: string): string {
  return pattern.slice(0, Math.max(pattern.lastIndexOf("/"), 0));
}

/** A seam's id or a hook's point is literal text, even where it holds a `*`. */
function isSearch(pattern: string): boolean {
  return !/^(html|js)\//.test(pattern) && folderOf(pattern).includes("*");
}

function findFiles(folders: Map<string, string[]>, pattern: string): string[] {
  const candidates = isSearch(pattern) ? [...folders.values()].flat() : (folders.get(folderOf(pattern)) ?? []);
  return candidates.filter((path) => matchesPattern(path, pattern));
}

function readPack(site: Site, level: Level, seam: string): Pack | undefined {
  const found = findFile(site, rootFolder(site.version, level) + packFile(`seam:${seam}`));
  const content = found && contentOf(...found);
  return typeof content === "string" ? decodePack(content) : undefined;
}
