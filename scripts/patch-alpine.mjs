// Alpine spends much of its start on work that has no effect, and offers no hook for it. So the runtime's copy is
// changed as it is bundled. Directives and magics behave as before, and the build fails if a change no longer applies.

/** Stands in for an object with a getter for every magic. */
const LAZY_MAGICS = `
function lazyMagics(el) {
  let utilities;
  const magicOf = (name) => name[0] === "$" && Object.hasOwn(magics, name.slice(1)) && magics[name.slice(1)];
  return new Proxy({}, {
    has: (target, name) => !!magicOf(name) || name in target,
    get: (target, name) => (magicOf(name) ? magicOf(name)(el, (utilities ??= getUtilities(el))) : target[name]),
  });
}`;

const lazily = (holder) => [`let ${holder} = {};\n  injectMagics(${holder}, el);`, `let ${holder} = lazyMagics(el);`];

/** Alpine's text, and what takes its place. */
const CHANGES = [
  // The scope of each expression, and the `this` of an `Alpine.data` function.
  lazily("overriddenMagics"),
  lazily("magicContext"),
  // The search for interceptors describes every hidden magic of each `x-data`, through its proxy, only to skip it.
  [
    "Object.entries(Object.getOwnPropertyDescriptors(obj))",
    "Object.keys(raw(obj)).map((name) => [name, Object.getOwnPropertyDescriptor(raw(obj), name)])",
  ],
  // Reading `attributes` makes the browser create, and keep, a node for each.
  [
    "directives(el2, el2.attributes)",
    "directives(el2, el2.getAttributeNames().map((name) => ({ name, value: el2.getAttribute(name) })))",
  ],
];

function applyChange(code, [original, replacement]) {
  if (!code.includes(original)) throw new Error(`Alpine no longer has "${original}". Update scripts/patch-alpine.mjs.`);
  return code.replaceAll(original, replacement);
}

export const patchAlpine = {
  name: "patch-alpine",
  transform: {
    filter: { id: /[\\/]node_modules[\\/]alpinejs[\\/]/ },
    handler: (code) => CHANGES.reduce(applyChange, code) + LAZY_MAGICS,
  },
};
