// Alpine defines a getter for every magic on each expression that it meets, which is a quarter of a long list's time.
// It offers no hook for that, so the runtime's copy is changed here to do it when a name with `$` is first looked up.

const LAZY_MAGICS = `
function lazyMagics(el) {
  let injected;
  function prepared(target, name) {
    if (name[0] === "$") injected ??= injectMagics(target, el);
    return target;
  }
  return new Proxy({}, {
    has: (target, name) => name in prepared(target, name),
    get: (target, name) => prepared(target, name)[name],
  });
}`;

/** The scope of an expression, and the `this` of an `Alpine.data` function. */
const HOLDERS = ["overriddenMagics", "magicContext"];

function makeLazy(code, holder) {
  const eager = `let ${holder} = {};\n  injectMagics(${holder}, el);`;
  if (!code.includes(eager)) throw new Error(`Alpine's ${holder} has changed. Update scripts/patch-alpine.mjs.`);
  return code.replaceAll(eager, `let ${holder} = lazyMagics(el);`);
}

export const patchAlpine = {
  name: "patch-alpine",
  transform: {
    filter: { id: /[\\/]node_modules[\\/]alpinejs[\\/]/ },
    handler: (code) => HOLDERS.reduce(makeLazy, code) + LAZY_MAGICS,
  },
};
