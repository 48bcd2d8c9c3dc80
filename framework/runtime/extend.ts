import { remember } from "../core/collections.ts";
import { toPath, withoutBase } from "../core/paths.ts";
import { compileChain, type HookChain } from "./hook-chain.ts";
import { loadHooks } from "./hooks.ts";
import { hookedPoints, manifest } from "./manifest.ts";
import { probe } from "./probe.ts";

type AnyFunction = (this: unknown, ...args: unknown[]) => unknown;
type Extended = (this: unknown, ...args: unknown[]) => Promise<unknown>;

/** As `Seamwork.Call`, but that the runtime may write to every field. */
type HookCall = { -readonly [Field in keyof Seamwork.Call]: Seamwork.Call[Field] };

/** The hooks around one function. `before` is absent until they have been loaded. */
interface Chains {
  before: HookChain | undefined;
  after: HookChain;
}

const NO_HOOKS: HookChain = () => undefined;
const chainsByPoint = new Map<string, Chains>();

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
  if (probe.isLive || isHooked(point)) return withHooks(point, original);
  if (original.constructor?.name === "AsyncFunction") return original as Extended;
  return async function (...args) {
    return original.apply(this, args);
  };
}

function isHooked(point: string): boolean {
  return hookedPoints.has(`${point}/start`) || hookedPoints.has(`${point}/end`);
}

function unloadedChains(point: string): Chains {
  return { before: isHooked(point) ? undefined : NO_HOOKS, after: NO_HOOKS };
}

export function forgetChains(point: string): void {
  Object.assign(chainsByPoint.get(point) ?? {}, unloadedChains(point));
}

async function loadThenStart(chains: Chains, call: HookCall): Promise<unknown> {
  const [start, end] = await Promise.all(["start", "end"].map((phase) => loadHooks(`${call.extensionPoint}/${phase}`)));
  // Calls that began together get here together.
  if (!chains.before) Object.assign(chains, { before: compileChain(start ?? []), after: compileChain(end ?? []) });
  return chains.before?.(call, 0);
}

function withHooks(extensionPoint: string, original: AnyFunction): Extended {
  const functionName = original.name || extensionPoint.replace(/.*\//, "");
  const chains = remember(chainsByPoint, extensionPoint, () => unloadedChains(extensionPoint));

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
    const starting = chains.before ? chains.before(call, 0) : loadThenStart(chains, call);
    if (starting) await starting;

    if (call.skip || call.error != null) call.skipped = true;
    else {
      try {
        call.result = await original.apply(this, call.args);
      } catch (error) {
        return endRejected(chains.after, call, error);
      }
    }
    const ending = chains.after(call, 0);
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
