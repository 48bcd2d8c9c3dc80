// Notices when a readable document sets out for another.

/**
 * Calls `onLeave({url, isReplacement})` when `view` starts to load another document, and `onStay()` if it gives that up.
 * Nothing tells of an answer without a page, such as a download.
 */
export function watchDepartures(view, { onLeave, onStay, signal }) {
  // A frame's first, blank document has no navigation events.
  if (!view.navigation?.currentEntry) return view.addEventListener("beforeunload", () => onLeave({}), { signal });

  const onNavigate = ({ destination, downloadRequest, navigationType }) => {
    if (destination.sameDocument || downloadRequest !== null || !/^(https?|about):/.test(destination.url)) return;
    onLeave({ url: destination.url, isReplacement: navigationType === "replace" });
  };
  view.navigation.addEventListener("navigate", onNavigate, { signal });
  view.navigation.addEventListener("navigateerror", onStay, { signal });
  view.navigation.addEventListener("navigatesuccess", onStay, { signal });
}

/** Keeps the set of the frames in `document` that are loading, until `signal` aborts. */
export function watchInnerFrames(document, signal, loading = new Set()) {
  for (const frame of framesIn(document)) {
    if (!frame.contentDocument) continue;
    const onStay = () => loading.delete(frame);
    watchDepartures(frame.contentWindow, { onLeave: () => loading.add(frame), onStay, signal });
    frame.addEventListener("load", onStay, { signal });
    watchInnerFrames(frame.contentDocument, signal, loading);
  }
  return loading;
}

function framesIn(root) {
  return [...root.querySelectorAll("*")].flatMap((element) => {
    if (element.shadowRoot) return framesIn(element.shadowRoot);
    return element.matches("iframe, frame") ? [element] : [];
  });
}

/** A link or form that aims at a new tab or at the top would be blocked, or go out of reach. It loads in place. */
export function keepTargetsInside(view) {
  const retarget = (element) => {
    const written = element?.getAttribute("target");
    const target = written ?? view.document.querySelector("base[target]")?.target;
    if (!element || !/^_(blank|top|parent)$/i.test(target)) return;
    element.setAttribute("target", "_self");
    setTimeout(() => (written === null ? element.removeAttribute("target") : element.setAttribute("target", written)));
  };
  const linkOf = (event) => event.composedPath().find((node) => node.matches?.(":any-link"));
  view.addEventListener("click", (event) => retarget(linkOf(event)), true);
  view.addEventListener("submit", (event) => retarget(event.target), true);
}
