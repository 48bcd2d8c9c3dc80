import { manifest } from "./manifest.ts";
import { Failure } from "./report.ts";

let hasOffered = false;
let notice: HTMLElement | undefined;

/** The page's version of the tree is gone from the host, so no retry can help. */
export class Stale extends Failure {
  constructor() {
    const message = "belongs to a version of the app that is no longer published. Reload the page.";
    super({ severity: "error", file: manifest.page, message });
  }
}

export function offerReload(): void {
  if (hasOffered) return;
  hasOffered = true;
  if (dispatchEvent(new Event("space:stale", { cancelable: true }))) showNotice("This app has been updated. ");
}

/** For a loss that no retry will mend. */
export function offerReloadForLoss(): void {
  showNotice("A part of this app did not load. ");
}

/** Never reloads by itself, which could lose what the person has typed. */
function showNotice(text: string): void {
  if (notice) return;
  const button = Object.assign(document.createElement("button"), { textContent: "Reload" });
  button.addEventListener("click", () => location.reload());
  notice = Object.assign(document.createElement("div"), { role: "alert" });
  notice.style.cssText =
    "position:fixed;z-index:2147483647;inset:auto 0 0;padding:12px;text-align:center;color:#fff;background:#222";
  notice.append(text, button);
  document.body.append(notice);
}
