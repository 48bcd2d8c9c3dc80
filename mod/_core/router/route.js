export const HOME = "dashboard";

const OWN_VIEW = "/mod/_core/router/view.html";

function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Reads `#/a/b?x=1#section`, `/a/b` or `a/b`. */
export function parseRoute(text = "") {
  const [, path, query, anchor] = /^#?([^?#]*)\??([^#]*)#?(.*)$/s.exec(text);
  const segments = path.split("/").filter(Boolean).map(decode);
  return {
    path: segments.join("/") || HOME,
    params: Object.fromEntries(new URLSearchParams(query)),
    anchor: decode(anchor),
  };
}

/** A parameter that is `undefined` or `null` is left out. */
export function formatRoute(target, extraParams = {}) {
  const { path, params, anchor } = parseRoute(target);
  const entries = Object.entries({ ...params, ...extraParams }).filter(([, value]) => value != null);
  const query = entries.length > 0 ? `?${new URLSearchParams(entries)}` : "";
  return `#/${encodePath(path)}${query}${anchor && `#${encodeURIComponent(anchor)}`}`;
}

function encodePath(path) {
  return path.split("/").map(encodeURIComponent).join("/");
}

/** The address of the component that shows a route. Empty for a route that can have none. */
export function viewOf(path) {
  const segments = path.replace(/^mod\//, "").split("/");
  if (!path.endsWith(".html")) segments.push("view.html");
  if (segments.length < 3) segments.unshift("_core");
  const view = `/mod/${encodePath(segments.join("/"))}`;
  const isValid = view !== OWN_VIEW && !segments.some((segment) => /^\.*$/.test(segment));
  return isValid ? view : "";
}

/** Spaces and commas would split the tag, and let a link switch other tags on. */
export function tagOf(path) {
  return `route:${path.replace(/[\s,]/g, encodeURIComponent)}`;
}
