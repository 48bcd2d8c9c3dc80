const SHARDS = 1024;

/**
 * The file in `shards/` that holds an icon. Each has about four, so a page fetches little that it does not show.
 * They hold JSON, but a build would publish a `.json` file a second time, for imports.
 */
export function shardOf(name) {
  let hash = 0;
  for (const character of name) hash = (hash * 31 + character.codePointAt(0)) % 65_521;
  return `${hash % SHARDS}.txt`;
}
