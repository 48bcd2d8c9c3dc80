const WORDS = "report invoice chart export table filter search notes draft review budget travel mail task".split(" ");

export function createRandom(seed) {
  let state = seed * 2654435761 + 1;
  function below(bound) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  }
  return { below, words: (count) => Array.from({ length: count }, () => WORDS[below(WORDS.length)]).join(" ") };
}

/** Hangs `count` components under a seam, `depth` seams deep. Every other one has a store and a stylesheet. */
export function growParts({ name, count, depth, modules, random }) {
  const root = { seam: `bench/${name}`, children: [], level: 0 };
  const hosts = [root];
  for (let index = 0; index < count; index++) {
    const host = index < depth ? hosts.at(-1) : hosts[random.below(hosts.length)];
    const part = {
      id: `${name}_${String(index).padStart(5, "0")}`,
      module: `mod/bench/m${String(random.below(modules)).padStart(4, "0")}`,
      hostSeam: host.seam,
      children: [],
      level: host.level + 1,
      isRich: index % 2 === 0,
      start: random.below(900) + 100,
      text: random.words(40),
    };
    if (part.level < depth && (index < depth || random.below(3) === 0)) {
      part.seam = `bench/${part.id}/slot`;
      hosts.push(part);
    }
    host.children.push(part);
  }
  for (const host of hosts) host.children.sort((a, b) => (a.module + a.id < b.module + b.id ? -1 : 1));
  return root;
}

/** In the order in which they show. */
export function partsUnder(host) {
  return host.children.flatMap((part) => [part, ...partsUnder(part)]);
}
