export const TIME_LIMIT_MS = 10_000;
const POLL_MS = 25;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function timeLimitOf({ timeoutMs = TIME_LIMIT_MS } = {}) {
  if (!Number.isFinite(timeoutMs) || timeoutMs < 0) throw new Error('"timeoutMs" must be a number of milliseconds.');
  return timeoutMs;
}

/** Resolves to whether `isDone()` came true in time, and rejects if it throws. */
export async function until(isDone, limitMs, intervalMs = POLL_MS) {
  const deadline = performance.now() + limitMs;
  while (!isDone()) {
    if (performance.now() >= deadline) return false;
    await pause(intervalMs);
  }
  return true;
}
