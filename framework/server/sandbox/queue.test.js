import { expect, test } from "vitest";
import { FairQueue, SHARES } from "./queue.ts";

const settled = () => new Promise(setImmediate);

function setUp(limits) {
  const queue = new FairQueue();
  const started = [];
  const ends = [];
  function add(owner, signal) {
    const work = () => new Promise((resolve) => started.push(owner) && ends.push(resolve));
    return queue.run(owner, limits, signal, work);
  }
  async function endOne() {
    await settled();
    ends.shift()();
    await settled();
  }
  return { add, started, endOne };
}

test("one person cannot fill the queue, and nobody waits behind their pile", async () => {
  const { add, started, endOne } = setUp({ concurrency: 2, queue: 3 });
  for (let count = 0; count < 5; count++) add("owner");
  await expect(add("owner")).rejects.toMatchObject({ status: 429 });
  add("other");
  await endOne();
  expect(started).toEqual(["owner", "owner", "other"]);
});

test("the whole queue has a limit too", async () => {
  const { add } = setUp({ concurrency: 1, queue: 1 });
  for (let count = 0; count <= SHARES; count++) add(`person ${count}`);
  await expect(add("last")).rejects.toMatchObject({ status: 429 });
});

test("a caller who leaves gives up their place, and is never started", async () => {
  const { add, started, endOne } = setUp({ concurrency: 1, queue: 1 });
  const caller = new AbortController();
  add("owner");
  const left = add("other", caller.signal);
  caller.abort();
  await expect(left).rejects.toThrow("aborted");
  add("other");
  await endOne();
  await endOne();
  expect(started).toEqual(["owner", "other"]);
});
