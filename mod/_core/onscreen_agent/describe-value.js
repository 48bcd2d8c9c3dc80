/** Any value as text for a model: JSON, with a word for what JSON would lose or refuse. */
export function describeValue(value) {
  try {
    const simple = simplified(value);
    return typeof simple === "string" ? simple : (toJson(simple) ?? String(simple));
  } catch (error) {
    return `[A value that cannot be shown: ${error.message}]`;
  }
}

function toJson(value) {
  const ancestors = [];
  return JSON.stringify(value, function replace(_, written) {
    const inner = simplified(written);
    if (typeof inner !== "object" || inner === null) return inner;
    while (ancestors.length > 0 && ancestors.at(-1).inner !== this) ancestors.pop();
    if (ancestors.some((ancestor) => ancestor.written === written)) return "[circular]";
    ancestors.push({ written, inner });
    return inner;
  });
}

function simplified(value) {
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  if (value instanceof Element) return value.outerHTML;
  if (value instanceof Node) return value.textContent ?? value.nodeName;
  if (value === globalThis) return "[window]";
  if (value instanceof Blob || value instanceof ArrayBuffer || ArrayBuffer.isView(value)) {
    return `[${value.constructor.name} of ${value.size ?? value.byteLength} bytes]`;
  }
  if ([Map, Set, NodeList, HTMLCollection].some((kind) => value instanceof kind)) return [...value];
  if (typeof value === "function") return `[function ${value.name}]`;
  const isLost = ["bigint", "symbol"].includes(typeof value) || (typeof value === "number" && !Number.isFinite(value));
  return isLost ? String(value) : value;
}
