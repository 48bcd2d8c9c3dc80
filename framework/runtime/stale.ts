import { manifest } from "./manifest.ts";
import { Failure } from "./report.ts";

let hasOffered = false;

/** The page's version of the tree is gone from the host, so no retry can help. */
export class Stale extends Failure {
  constructor() {
    const message = "belongs to a version of the app that is no longer published. Reload the page.";
    super({ severity: "error", file: manifest.page, message });
  }
}

/** Never reloads by itself, which could lose what the person has typed. */
export function offerReload(): void {
  if (hasOffered) return;
  hasOffered = true;
  if (!dispatchEvent(new Event("space:stale", { cancelable: true }))) return;

  const button = Object.assign(document.createElement("button"), { textContent: "Reload" });
  button.addEventListener("click", () => location.reload());
  const notice = Object.assign(document.createElement("div"), { role: "alert" });
  notice.style.cssText =
    "position:fixed;z-index:2147483647;inset:auto 0 0;padding:12px;text-align:center;color:#fff;background:#222";
  notice.append("This app has been updated. ", button);
  document.body.append(notice);
}
