// What each action does in a session.
import { setTimeout as pause } from "node:timers/promises";
import { parseWebUrl } from "../url.ts";
import type { Step } from "./input.ts";
import type { Session } from "./session.ts";
import type { Tab } from "./tab.ts";
import { callInPage, DocumentGone, type Method } from "./world.ts";

const REREAD_MS = 200;
const READ_ATTEMPTS = 3;

export interface Turn {
  session: Session;
  /** When to stop waiting for a page, and read what there is. */
  deadline: number;
  signal: AbortSignal;
}

/** Gives the page's text after the step. */
export async function takeStep(step: Step, turn: Turn): Promise<string> {
  const { action, ref, selector, offset } = step;
  if (action === "dom") return String(await look(turn, "dom", ref ?? selector ?? ":root", { offset }));
  if (action === "read") return String(await look(turn, "read", { selector, offset }));
  if (action === "wait_for") await waitFor(String(step.text), turn);
  else await actAndSettle(step, turn);
  return String(await look(turn, "read", {}));
}

function tabOf({ session }: Turn): Tab {
  if (!session.tab) throw new Error("The page has crashed or closed.");
  return session.tab;
}

/** A page may leave by itself at any time, and reading can be done again. */
async function look(turn: Turn, method: Method, ...args: unknown[]): Promise<unknown> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await callInPage(tabOf(turn).cdp, turn.session.refs, method, args);
    } catch (error) {
      if (!(error instanceof DocumentGone) || attempt === READ_ATTEMPTS) throw error;
      await tabOf(turn).settle(turn.deadline, turn.signal);
    }
  }
}

async function waitFor(text: string, turn: Turn): Promise<void> {
  while (!(await look(turn, "shows", text))) {
    if (performance.now() >= turn.deadline) throw new Error(`The page has not shown ${JSON.stringify(text)} in time.`);
    await pause(REREAD_MS, undefined, { signal: turn.signal });
  }
}

async function actAndSettle(step: Step, turn: Turn): Promise<void> {
  const { session, deadline, signal } = turn;
  const tab = tabOf(turn);
  const { pagesSeen } = session;
  tab.failed = undefined;
  tab.windowsAsked = 0;
  await act(step, tab, session).catch((error: unknown) => {
    // To leave the document may be just what the action was for.
    if (!(error instanceof DocumentGone)) throw error;
  });

  const isOpeningWindow = (): boolean => tab.windowsAsked > 0 && session.pagesSeen === pagesSeen;
  if (!(await tab.settle(deadline, signal, isOpeningWindow))) session.note("The page is still loading.");
  if (session.tab !== tab) {
    const timeout = Math.max(deadline - performance.now(), 1);
    await session.tab?.page.waitForLoadState("load", { timeout }).catch(() => {});
  }
  // The compiler does not know that events have come since.
  const failed = tab.failed as Tab["failed"];
  if (failed) throw new Error(session.explain(new URL(failed.url()), failed.failure()?.errorText));
}

async function act(step: Step, tab: Tab, session: Session): Promise<unknown> {
  const call = (method: Method, ...args: unknown[]) => callInPage(tab.cdp, session.refs, method, [step.ref, ...args]);
  switch (step.action) {
    case "navigate":
      return tab.cdp.send("Page.navigate", { url: parseWebUrl(step.url ?? "").href });
    case "reload":
      return tab.cdp.send("Page.reload");
    case "back":
      return goBy(-1, tab);
    case "forward":
      return goBy(1, tab);
    case "type":
      return call("type", step.text, { append: step.append });
    case "select":
      return call("select", step.value);
    case "scroll": {
      const place = (await call("scroll", { to: step.to, by: step.by })) as { scrollTop: number; maxScrollTop: number };
      return session.note(`Scrolled to ${place.scrollTop} of ${place.maxScrollTop} pixels.`);
    }
    default:
      return call(step.action === "submit" ? "submit" : "click");
  }
}

async function goBy(steps: -1 | 1, { cdp, page }: Tab): Promise<unknown> {
  const { currentIndex, entries } = await cdp.send("Page.getNavigationHistory");
  const entry = entries[currentIndex + steps];
  if (entry && entry.url !== "about:blank") return cdp.send("Page.navigateToHistoryEntry", { entryId: entry.id });
  if (steps < 0 && page.context().pages().length > 1) return page.close();
  throw new Error(`There is no page to go ${steps < 0 ? "back" : "forward"} to.`);
}
