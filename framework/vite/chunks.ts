import { reach, remember } from "../core/collections.ts";
import { hashName } from "../core/wire.ts";

/** Something that a browser asks for, with the modules that it runs. */
export interface Root {
  /** The chunk that holds what only this root needs, such as `2/k3x9-a71`. */
  chunk: string;
  ids: string[];
}

export interface Graph {
  importsOf(id: string): readonly string[];
  /** Modules that import something from another origin, or through one that does. Their order names their chunks. */
  external: ReadonlySet<string>;
}

/**
 * Gives each module the one chunk that it lives in. Within a tier, a module that one root needs goes
 * in that root's chunk, and one that several need in a chunk that exactly those share. A later tier
 * takes only what is left, so that a hook or a worker never costs a page or a view a request.
 */
export function assignChunks(tiers: Root[][], graph: Graph): Map<string, string> {
  const chunks = new Map<string, string>();
  // A browser runs a chunk's outside imports as soon as it arrives, and loses all of it if one fails.
  for (const id of graph.external) chunks.set(id, "");

  for (const tier of tiers) {
    const isFree = (id: string): boolean => !chunks.has(id) || graph.external.has(id);
    const users = new Map<string, string[]>();
    for (const root of tier) {
      const needed = reach(root.ids.filter(isFree), (id) => graph.importsOf(id).filter(isFree));
      for (const id of needed) remember(users, id, () => []).push(root.chunk);
    }
    for (const [id, roots] of users) {
      if (!graph.external.has(id))
        chunks.set(id, roots.length === 1 ? (roots[0] as string) : `shared/${hashName(roots.join())}`);
    }
  }

  for (const [index, id] of [...graph.external].entries()) chunks.set(id, `alone/${index}`);
  return chunks;
}
