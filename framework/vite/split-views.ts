import { groupBy, reach } from "../core/collections.ts";
import { hashName } from "../core/wire.ts";
import type { Graph, Root } from "./chunks.ts";

/** Characters of source. To fetch fewer than these in vain costs less than a round trip would cost the view. */
const WORTH_A_ROUND_TRIP = 100_000;

interface WeighedGraph extends Pick<Graph, "importsOf"> {
  lazyImportersOf(id: string): readonly string[];
  sizeOf(id: string): number;
}

/**
 * An `import()` in a page or in another view may need a small part of a view's chunk, and would fetch all of it.
 * Where the rest is heavy, this moves that part to a chunk of its own. Any other view stays one file.
 */
export function splitHeavyViews(chunks: Map<string, string>, pages: Root[], views: Root[], graph: WeighedGraph): void {
  const members = groupBy(chunks.keys(), (id) => chunks.get(id));
  const sizeOf = (ids: string[]): number => ids.reduce((sum, id) => sum + graph.sizeOf(id), 0);
  const heavy = views.filter(({ chunk }) => sizeOf(members.get(chunk) ?? []) > WORTH_A_ROUND_TRIP);
  if (heavy.length === 0) return;

  const onScreen = new Set([...pages, ...views].map(({ chunk }) => chunk));
  const calls = [...chunks.keys()].flatMap((id) =>
    graph.lazyImportersOf(id).map((importer) => ({ id, from: chunks.get(importer) ?? "" })),
  );
  for (const { chunk } of heavy) {
    // What the view itself imports on demand, or a hook does, runs when the view is most likely there already.
    const fromElsewhere = calls.filter(({ from }) => from !== chunk && onScreen.has(from)).map(({ id }) => id);
    const wanted = reach(fromElsewhere, graph.importsOf);
    const own = members.get(chunk) ?? [];
    if (sizeOf(own.filter((id) => !wanted.has(id))) <= WORTH_A_ROUND_TRIP) continue;
    for (const id of own) if (wanted.has(id)) chunks.set(id, `shared/${hashName(chunk)}`);
  }
}
