export class TimeIsUp extends Error {}

/**
 * Runs `work` with a signal that aborts when `outer` does, when time is up, and when the work is over.
 * It rejects at once then, even if the work does not heed its signal.
 */
export async function within<T>(
  { seconds, subject, signal: outer }: { seconds: number; subject: string; signal?: AbortSignal },
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  outer?.throwIfAborted();
  const controller = new AbortController();
  const { signal } = controller;
  const passOn = (): void => controller.abort(outer?.reason);
  const timer = setTimeout(() => controller.abort(new TimeIsUp(`${subject} took over ${seconds} s.`)), seconds * 1000);
  outer?.addEventListener("abort", passOn);
  const aborted = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  try {
    return await Promise.race([aborted, work(signal)]);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener("abort", passOn);
    controller.abort();
  }
}
