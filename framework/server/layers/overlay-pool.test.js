import { EventEmitter } from "node:events";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { OverlayPool } from "./overlay-pool.ts";

const { fork } = vi.hoisted(() => ({ fork: vi.fn() }));
vi.mock("node:child_process", () => ({ fork }));

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A pool whose processes do as `behave` says for each job: "hang", "die", or else answer. */
function poolWhere(behave) {
  const alive = new Set();
  vi.spyOn(console, "error").mockImplementation(() => {});
  fork.mockImplementation(() => {
    const child = new EventEmitter();
    let isStuck = false;
    alive.add(child);
    child.kill = () => alive.delete(child) && setTimeout(() => child.emit("close"));
    child.send = (job) => {
      const behaviour = behave(job.layers?.[0] ?? job);
      isStuck ||= behaviour === "hang";
      if (behaviour === "die") child.kill();
      else if (!isStuck) setTimeout(() => child.emit("message", { result: job.layers?.[0] }));
    };
    return child;
  });
  const pool = new OverlayPool({});
  async function create(layer, milliseconds = 1500) {
    const made = pool.create({ layers: [layer] }).catch(({ message }) => message);
    await vi.advanceTimersByTimeAsync(milliseconds);
    return Promise.race([made, "still waiting"]);
  }
  return { pool, create, alive };
}

test("a home that is slow to check for mistakes does not hold up the next person, and its process is ended", async () => {
  const { pool, create, alive } = poolWhere((job) => job === "check" && "hang");
  expect(await create("owner")).toBe("owner");
  expect(await create("other")).toBe("other");
  expect(alive.size).toBe(2);

  await vi.advanceTimersByTimeAsync(20_000);
  expect(console.error).toHaveBeenCalledWith(expect.stringContaining("not checked for mistakes: it takes more than"));
  pool.close();
  await vi.advanceTimersByTimeAsync(10);
  expect(alive.size).toBe(0);
});

test("a slow home gives up its turn, and is refused at the limit", async () => {
  const { pool, create } = poolWhere((job) => job === "owner" && "hang");
  const slow = pool.create({ layers: ["owner"] }).catch(({ message }) => message);
  expect(await create("other")).toBe("other");
  await vi.advanceTimersByTimeAsync(20_000);
  expect(await slow).toBe("it takes more than 20 s to compile");
});

test("a home is blamed for the end of a process only if it ends a second one", async () => {
  let deaths = 1;
  const { create } = poolWhere((job) => (job === "owner" || (job === "other" && deaths-- > 0)) && "die");
  expect(await create("other")).toBe("other");
  expect(await create("owner")).toContain("the compiler stopped");
});
