import { report } from "./report.ts";

/** How long a hook, script or stylesheet may be pending before it is named. */
export const PATIENCE_MS = 5000;
const FRAME_FALLBACK_MS = 32;

/** Runs `task` once, on the next animation frame, or a little later in a tab that gets no frames. */
export function onNextFrame(task: () => void): void {
  let hasRun = false;
  const run = (): void => {
    if (hasRun) return;
    hasRun = true;
    task();
  };
  requestAnimationFrame(run);
  setTimeout(run, FRAME_FALLBACK_MS);
}

/** Waits out a back-off, which the network's return cuts short. */
export function backOff(ms: number): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      removeEventListener("online", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    addEventListener("online", wake);
  });
}

/** Settles as `work` does, or with `undefined` after `ms`, when `onLate` is called. */
export function waitAtMost<T>(ms: number, work: PromiseLike<T>, onLate?: () => void): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      onLate?.();
      resolve(undefined);
    }, ms);
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

/** Settles as `work` does, and names `file` if that takes long. */
export function nameIfSlow<T>(work: PromiseLike<T>, file: string, consequence: string): Promise<T> {
  const message = `is still pending after ${PATIENCE_MS / 1000} s, and ${consequence}. Look for an await that never ends.`;
  const timer = setTimeout(() => report({ severity: "warning", file, message }), PATIENCE_MS);
  return Promise.resolve(work).finally(() => clearTimeout(timer));
}
