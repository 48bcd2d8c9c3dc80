import { remember } from "../core/collections.ts";
import { toPath, withoutBase } from "../core/paths.ts";
import { compileChain, type HookChain } from "./hook-chain.ts";
import { loadHooks } from "./hooks.ts";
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

const chains = new Map<string, HookChain>();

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

async function chainAt(point: string): Promise<HookChain> {
  const hooks = await loadHooks(point);
  return remember(chains, point, () => compileChain(hooks));
}

function withHooks(extensionPoint: string, original: AnyFunction): Extended {
  const functionName = original.name || extensionPoint.replace(/.*\//, "");
  let before: HookChain | undefined;
  let after: HookChain;

  async function loadThenStart(call: HookCall): Promise<unknown> {
    [before, after] = await Promise.all([chainAt(`${extensionPoint}/start`), chainAt(`${extensionPoint}/end`)]);
    return before(call, 0);
  }

  return async function (...args) {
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
    const starting = before ? before(call, 0) : loadThenStart(call);
    if (starting) await starting;

    if (call.skip || call.error != null) call.skipped = true;
    else {
      try {
        call.result = await original.apply(this, call.args);
      } catch (error) {
        return endRejected(after, call, error);
      }
    }
    const ending = after(call, 0);
    return ending ? ending.then(() => outcomeOf(call)) : outcomeOf(call);
  };
}

function outcomeOf(call: HookCall): unknown {
  if (call.error != null) throw call.error;
  return call.result;
}

/** `undefined` and `null` can be thrown too, and count as cleared only if a hook has changed them. */
async function endRejected(after: HookChain, call: HookCall, thrown: unknown): Promise<unknown> {
  call.error = thrown;
  await after(call, 0);
  if (call.error === thrown) throw thrown;
  return outcomeOf(call);
}
