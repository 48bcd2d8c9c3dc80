/** Compares by code unit, so that no locale or file system changes the result. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

/** Reads a `data-order` value or an exported `order`. Anything but a finite number is no order. */
export function toOrder(value: unknown): number | undefined {
  const order = typeof value === "string" && value.trim() ? Number(value) : value;
  return Number.isFinite(order) ? (order as number) : undefined;
}

/** Lowest order first, those without one last. Ties stay as given: by layer, then path. */
export function sortByOrder<T>(items: readonly T[], orderOf: (item: T) => number | undefined): T[] {
  const ranked = items.map((item) => ({ item, rank: orderOf(item) ?? Number.MAX_VALUE }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}
