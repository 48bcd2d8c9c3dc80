import { toPath, withoutBase } from "../core/paths.ts";
import { type Hook, isThenable, loadHooks, reportThrow, settle } from "./hooks.ts";
import { hookedPoints, manifest } from "./manifest.ts";

type AnyFunction = (this: unknown, ...args: unknown[]) => unknown;
type Extended = (this: unknown, ...args: unknown[]) => Promise<unknown>;

/** What each hook of a call gets, and may change. */
export interface HookCall {
  args: unknown[];
  result: unknown;
  error: unknown;
  skip: boolean;
  skipped: boolean;
  thisArg: unknown;
  original: AnyFunction;
  extensionPoint: string;
  functionName: string;
}

export function extend(meta: { url: string }, nameOrFunction: string | AnyFunction, named?: AnyFunction): Extended {
  const original = typeof nameOrFunction === "string" ? named : nameOrFunction;
  const name = typeof nameOrFunction === "string" ? nameOrFunction : original?.name;
  if (!meta?.url || typeof original !== "function" || !name) {
    throw new TypeError(
      'Write space.extend(import.meta, function name() {}) or space.extend(import.meta, "name", fn).',
    );
  }
  const path = toPath(withoutBase(new URL(meta.url, location.href).pathname, manifest.base));
  return wrap(`${path.replace(/^\/(mod\/)?/, "")}/${name}`, original);
}

/** Gives `original` the points `<point>/start` and `<point>/end`. */
export function wrap(point: string, original: AnyFunction): Extended {
  if (hookedPoints.has(`${point}/start`) || hookedPoints.has(`${point}/end`)) return withHooks(point, original);
  if (original.constructor?.name === "AsyncFunction") return original as Extended;
  return async function (...args) {
    return original.apply(this, args);
  };
}

function withHooks(extensionPoint: string, original: AnyFunction): Extended {
  const functionName = original.name || extensionPoint.replace(/.*\//, "");
  let before: Hook[];
  let after: Hook[] | undefined;

  return async function (...args) {
    if (!after)
      [before, after] = await Promise.all([loadHooks(`${extensionPoint}/start`), loadHooks(`${extensionPoint}/end`)]);
    const call: HookCall = {
      args,
      result: undefined,
      error: null,
      skip: false,
      skipped: false,
      thisArg: this,
      original,
      extensionPoint,
      functionName,
    };

    const starting = runHooks(before, call, 0);
    if (starting) await starting;

    let hasRejected = false;
    if (call.skip || call.error != null) call.skipped = true;
    else {
      try {
        call.result = await original.apply(this, call.args);
      } catch (error) {
        call.error = error;
        hasRejected = true;
      }
    }

    const thrown = call.error;
    const ending = runHooks(after, call, 0);
    if (ending) await ending;

    // `undefined` and `null` can be thrown too, and count as cleared only if a hook changed them.
    if (call.error != null || (hasRejected && call.error === thrown)) throw call.error;
    return call.result;
  };
}

/** Stays synchronous for as long as the hooks do. */
function runHooks(hooks: Hook[], call: HookCall, from: number): Promise<unknown> | undefined {
  for (let index = from; index < hooks.length; index++) {
    const hook = hooks[index] as Hook;
    try {
      const returned = hook.run(call);
      if (returned !== undefined && isThenable(returned)) return resume(hooks, call, index, returned);
    } catch (error) {
      reportThrow(hook, error);
    }
  }
  return undefined;
}

async function resume(hooks: Hook[], call: HookCall, index: number, returned: unknown): Promise<unknown> {
  await settle(hooks[index] as Hook, returned);
  return runHooks(hooks, call, index + 1);
}
