import {
  HELLO_EVENT,
  type HotUpdate,
  RELOAD_EVENT,
  type Reload,
  TAGS_EVENT,
  UPDATE_EVENT,
} from "../../core/inspection.ts";
import { manifest } from "../manifest.ts";
import { applyUpdate } from "./hot-apply.ts";

const REASON_KEY = "seamwork:reloaded";

interface Channel {
  on(event: string, listener: (update: HotUpdate) => void): void;
  send(event: string, data: unknown): void;
}

/** The paths of all that this page has fetched. The browser's own list stops at 250. */
const fetched = new Set<string>();

function noteFetched(entries: PerformanceEntry[]): void {
  for (const { name } of entries) fetched.add(new URL(name).pathname);
}

function concernsThisPage({ page, urls }: Reload): boolean {
  if (urls) return urls.some((url) => fetched.has(new URL(url, location.href).pathname));
  return page === undefined || page === manifest.page;
}

/** Follows the dev server's changes to the tree, over Vite's connection. */
export async function listenForUpdates(firstRevision: number, booted: Promise<void>): Promise<void> {
  const observer = new PerformanceObserver((list) => noteFetched(list.getEntries()));
  observer.observe({ type: "resource", buffered: true });
  const lastReason = sessionStorage.getItem(REASON_KEY);
  sessionStorage.removeItem(REASON_KEY);
  if (lastReason) console.info(`[seamwork] Reloaded: ${lastReason}`);

  const channel: Channel = (await import(/* @vite-ignore */ `${manifest.base}@vite/client`)).createHotContext(
    "/@seamwork",
  );
  let revision = firstRevision;
  let hasBooted = false;
  void booted.then(() => {
    hasBooted = true;
  });

  let firstReason: string | undefined;
  function reload(reason: string): void {
    // Another update may come before the page has gone, and it is not the cause.
    if (firstReason === undefined) channel.send(RELOAD_EVENT, reason);
    firstReason ??= reason;
    sessionStorage.setItem(REASON_KEY, firstReason);
    location.reload();
  }

  channel.on(UPDATE_EVENT, ({ from, to, trees }) => {
    const tree = trees.find(({ level }) => level === manifest.maxLayer);
    if (to === revision) return;
    if (from !== revision || !hasBooted || !tree)
      return reload("the app changed in a way that this page could not follow.");
    noteFetched(observer.takeRecords());
    const obstacle = tree.reloads.find(concernsThisPage);
    if (obstacle) return reload(obstacle.reason);

    revision = to;
    for (const overlay of document.querySelectorAll<HTMLElement & { close(): void }>("vite-error-overlay"))
      overlay.close();
    applyUpdate(tree);
  });
  channel.send(HELLO_EVENT, revision);

  if (!manifest.services?.includes("mcp")) return;
  const sendTags = (): void => channel.send(TAGS_EVENT, space.context.tags());
  sendTags();
  space.context.subscribe(sendTags);
  addEventListener("focus", sendTags);
}
