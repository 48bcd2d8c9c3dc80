import { CLASSIC_ATTRIBUTE } from "../core/wire.ts";
import { versioned } from "./manifest.ts";
import type { Mount } from "./mount.ts";
import { reportError } from "./report.ts";
import { nameIfSlow } from "./timing.ts";

/** Runs a mount's classic scripts in order, each where it stands, so that `currentScript` works. */
export async function runClassicScripts(mount: Mount): Promise<void> {
  for (const inert of mount.element.querySelectorAll(`script[${CLASSIC_ATTRIBUTE}]`)) {
    if (mount.isLive) await nameIfSlow(run(inert, mount.file), mount.file, "waits for a script");
  }
}

// A script that came from `innerHTML` never runs, so a new element takes its place.
function run(inert: Element, owner: string): Promise<void> {
  const script = document.createElement("script");
  for (const attribute of inert.attributes) script.setAttributeNode(attribute.cloneNode() as Attr);
  script.removeAttribute(CLASSIC_ATTRIBUTE);
  const file = inert.getAttribute(CLASSIC_ATTRIBUTE);
  if (file) script.src = versioned(file);

  const onThrow = (event: ErrorEvent): void => {
    if (document.currentScript !== script) return;
    event.preventDefault();
    reportError(owner, "has a script that threw.", event.error ?? event.message);
  };
  const finished = new Promise<void>((resolve) => {
    script.addEventListener("load", () => resolve());
    script.addEventListener("error", () => resolve(reportError(owner, `could not load the script ${script.src}.`)));
    addEventListener("error", onThrow);
    inert.replaceWith(script);
    // A browser starts no script that is out of the document, and says nothing.
    if (!script.isConnected) resolve();
  });
  return finished.finally(() => removeEventListener("error", onThrow));
}
