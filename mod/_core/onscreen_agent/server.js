/** The JSON that the app's server gives for `path`. Where it refuses, the error has its own words. */
export async function askServer(path, init) {
  const response = await fetch(space.app.base + path, init).catch(() => {
    if (init?.signal?.aborted) throw new Error("The person stopped the run.");
    throw new Error("The app's server could not be reached. Check that it runs, and retry.");
  });
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer) return answer;
  throw new Error(answer?.error?.message ?? `The app's server answered ${response.status}.`);
}
