type Methods = Record<string, (...args: unknown[]) => unknown>;

/** Stands in for an object whose code `load` brings. `names` are its methods, with spaces between. */
export function onFirstUse<Api>(names: string, load: () => Promise<unknown>): Api {
  const stubs = names
    .split(" ")
    .map((name) => [name, async (...args: unknown[]) => ((await load()) as Methods)[name]?.(...args)]);
  return Object.fromEntries(stubs);
}
