// A stranger's page can take any time and memory to parse, so that happens in threads that can be ended.
import { once } from "node:events";
import path from "node:path";
import { Worker } from "node:worker_threads";
import PQueue from "p-queue";
import { PACKAGE_ROOT } from "../../../compiler/package-root.ts";
import type { Jobs } from "./thread/main.ts";

const SCRIPT = path.join(PACKAGE_ROOT, "dist/server/web/scrape/thread/main.js");
const MAX_THREADS = 4;
const MAX_HEAP_MEGABYTES = 768;
const IDLE_MS = 30_000;

const queue = new PQueue({ concurrency: MAX_THREADS });
/** Each with the timer that ends it. A thread keeps nothing from one job to the next. */
const idle = new Map<Worker, NodeJS.Timeout>();

export function inThread<Name extends keyof Jobs>(
  name: Name,
  input: Parameters<Jobs[Name]>[0],
  signal: AbortSignal,
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  const run = async () => {
    const thread = take();
    try {
      thread.postMessage({ name, input });
      const [result] = await once(thread, "message", { signal });
      release(thread);
      return result;
    } catch (error) {
      void thread.terminate();
      signal.throwIfAborted();
      const isTooLarge = (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY";
      throw isTooLarge ? new Error(`The reply needs over ${MAX_HEAP_MEGABYTES} MB of memory to read.`) : error;
    }
  };
  return queue.add(run, { signal });
}

function take(): Worker {
  for (const [thread, timer] of idle) {
    clearTimeout(timer);
    idle.delete(thread);
    return thread;
  }
  const thread = new Worker(SCRIPT, { execArgv: [], resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MEGABYTES } });
  // One that is being ended may still fail, and an error that nobody hears would end the server.
  return thread.on("error", () => idle.delete(thread));
}

function release(thread: Worker): void {
  const end = (): void => {
    idle.delete(thread);
    void thread.terminate();
  };
  thread.unref();
  idle.set(thread, setTimeout(end, IDLE_MS).unref());
}
