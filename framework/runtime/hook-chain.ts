import { type Hook, isThenable, reportThrow, settle } from "./hooks.ts";

/** Runs hooks one after another, from the one at `from`. Stays synchronous for as long as they do. */
export type HookChain = (call: object, from: number) => Promise<unknown> | undefined;

/** The engine does not optimise a function with hundreds of call sites. */
const HOOKS_PER_FUNCTION = 32;

let chains = 0;

/**
 * Generates a function with a call site for each hook. In a loop they would share one, which the engine
 * cannot inline, and a call would take 1.4 times as long. Only numbers go into the generated text.
 */
export function compileChain(all: Hook[]): HookChain {
  const hooks = all.slice(0, HOOKS_PER_FUNCTION);
  const rest = hooks.length < all.length ? compileChain(all.slice(hooks.length)) : undefined;
  const onThrow = (index: number, error: unknown): void => reportThrow(hooks[index] as Hook, error);
  const onPromise = (index: number, returned: unknown, call: object): Promise<unknown> =>
    settle(hooks[index] as Hook, returned).then(() => chain(call, index + 1));

  const constants = hooks.map((_, index) => `const hook${index} = runs[${index}];`);
  const steps = hooks.map(
    (_, index) => `case ${index}: try {
const returned = hook${index}(call);
if (returned !== undefined && isThenable(returned)) return onPromise(${index}, returned, call);
} catch (error) { onThrow(${index}, error); }`,
  );
  // The counter keeps the engine from sharing what it learns between chains of the same length.
  const body = `/*${chains++}*/ ${constants.join("")}
return (call, from) => { switch (from) { ${steps.join("")} } return rest?.(call, 0); };`;
  const create = new Function("runs", "isThenable", "onPromise", "onThrow", "rest", body);
  const runs = hooks.map((hook) => hook.run);
  const chain: HookChain = create(runs, isThenable, onPromise, onThrow, rest);
  return chain;
}
