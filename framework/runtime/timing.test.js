import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { backOff, onNextFrame } from "./timing.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

test("with no frame, a task runs after 32 ms, and a late frame does not run it again", () => {
  const frames = [];
  const task = vi.fn();
  vi.stubGlobal("requestAnimationFrame", (callback) => frames.push(callback));
  onNextFrame(task);
  vi.advanceTimersByTime(31);
  expect(task).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  frames[0]();
  expect(task).toHaveBeenCalledOnce();
});

test("the network's return ends a back-off, and leaves no timer", async () => {
  const waiting = backOff(30_000);
  dispatchEvent(new Event("online"));
  await waiting;
  expect(vi.getTimerCount()).toBe(0);
});
