/** Runs in the page, before its own scripts. `countObservers()` then gives how many are alive and observing. */
export function trackObservers() {
  const references = new WeakMap();
  const observing = new Set();
  for (const { prototype } of [MutationObserver, ResizeObserver, IntersectionObserver, PerformanceObserver]) {
    const { observe, disconnect } = prototype;
    prototype.observe = function (...args) {
      if (!references.has(this)) references.set(this, new WeakRef(this));
      observing.add(references.get(this));
      observe.apply(this, args);
    };
    prototype.disconnect = function () {
      observing.delete(references.get(this));
      disconnect.call(this);
    };
  }
  globalThis.countObservers = () => [...observing].filter((reference) => reference.deref()).length;
}

/** Runs in the page. Goes round the stops, and waits at each until the selector `shows` matches. */
async function switchRoutes({ stops, count }) {
  for (let index = 0; index < count; index++) {
    const { route, shows } = stops[index % stops.length];
    space.router.goTo(route);
    do await new Promise((resolve) => setTimeout(resolve));
    while (!document.querySelector(shows));
  }
  // Past the runtime's own timers, which hold what they are about to look at.
  await new Promise((resolve) => setTimeout(resolve, 300));
}

/** The bytes of the page's values. The heap also holds the machine code that the engine goes on making. */
async function sizeOfData(session) {
  const chunks = [];
  session.on("HeapProfiler.addHeapSnapshotChunk", ({ chunk }) => chunks.push(chunk));
  await session.send("HeapProfiler.takeHeapSnapshot");
  const { snapshot, nodes } = JSON.parse(chunks.join(""));
  const { node_fields: fields, node_types: types } = snapshot.meta;
  let bytes = 0;
  for (let start = 0; start < nodes.length; start += fields.length) {
    const isData = !["code", "native", "hidden"].includes(types[0][nodes[start]]);
    if (isData) bytes += nodes[start + fields.indexOf("self_size")];
  }
  return bytes;
}

/** Switches route `count` times, collects the garbage, and says what is left. */
export async function measureSwitches(page, stops, count) {
  await page.evaluate(switchRoutes, { stops, count });
  const session = await page.context().newCDPSession(page);
  for (let round = 0; round < 3; round++) await session.send("HeapProfiler.collectGarbage");
  const { nodes, jsEventListeners: listeners } = await session.send("Memory.getDOMCounters");
  const heap = await sizeOfData(session);
  await session.detach();
  return { heap, nodes, listeners, observers: await page.evaluate(() => countObservers()) };
}
