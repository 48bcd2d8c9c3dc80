// The pages of one site, nearest first, and one at a time.
import type { WebSettings } from "../../../compiler/web-config.ts";
import { messageOf } from "../../../core/diagnostic.ts";
import { plural } from "../../../core/plural.ts";
import { TimeIsUp, within } from "../deadline.ts";
import { checkWebUrl, parseWebUrl } from "../url.ts";
import { excerptOf, fetchPage, type Page, type PageOptions } from "./page.ts";
import { Disallowed, Robots } from "./robots.ts";

const DEFAULT_DEPTH = 2;
const DEFAULT_PAGES = 10;
const MAX_CHARACTERS = 100_000;
const MAX_FAILURES_NAMED = 20;
const MAX_LINKS_KEPT = 10_000;
const NO_PAGE = /\.(avif|css|docx?|exe|gif|gz|ico|jpe?g|mov|mp[34]|pdf|png|pptx?|svg|tar|web[mp]|woff2?|xlsx?|zip)$/i;

export interface CrawlInput {
  url: string;
  max_depth?: number;
  max_pages?: number;
  path?: string;
  only_main_content?: boolean;
}

interface Bounds {
  depth: number;
  pages: number;
  path: string;
}

/** Filled in as the crawl goes, so that what it has is kept when time is up. */
interface Harvest {
  pages: Page[];
  failures: string[];
  notes: string[];
}

/** A redirect to a page that the crawl has, or will come to. */
class Known extends Error {}

export async function crawl(input: CrawlInput, settings: WebSettings, signal?: AbortSignal): Promise<string> {
  const start = parseWebUrl(input.url);
  start.hash = "";
  const harvest: Harvest = { pages: [], failures: [], notes: [] };
  const bounds = boundsOf(input, settings, harvest.notes);
  const options = { settings, robots: new Robots(settings.allow), isWhole: input.only_main_content === false };
  try {
    await within({ seconds: settings.crawl_seconds, subject: "The crawl", signal }, (signal) =>
      walk(start, bounds, { ...options, signal }, harvest),
    );
  } catch (error) {
    if (!(error instanceof TimeIsUp) || harvest.pages.length === 0) throw error;
    harvest.notes.push(`${error.message} It stopped there.`);
  }
  return report(harvest);
}

function boundsOf(input: CrawlInput, settings: WebSettings, notes: string[]): Bounds {
  const bounded = (name: "max_depth" | "max_pages", asked: number | undefined, least: number, usual: number) => {
    const value = asked ?? Math.min(usual, settings[name]);
    if (!Number.isInteger(value) || value < least) throw new Error(`The argument "${name}" must be at least ${least}.`);
    if (value > settings[name]) notes.push(`"${name}" is at most ${settings[name]} here.`);
    return Math.min(value, settings[name]);
  };
  return {
    depth: bounded("max_depth", input.max_depth, 0, DEFAULT_DEPTH),
    pages: bounded("max_pages", input.max_pages, 1, DEFAULT_PAGES),
    path: URL.parse(input.path ?? "/", "http://site")?.pathname ?? "/",
  };
}

async function walk(start: URL, bounds: Bounds, options: PageOptions, harvest: Harvest): Promise<void> {
  const first = await fetchPage(start, options);
  const { origin } = first.url;
  const seen = new Set([start.href, first.url.href]);
  const queue: { url: URL; depth: number }[] = [];

  function keep(page: Page, depth: number): void {
    harvest.pages.push({ ...page, links: [] });
    for (const link of depth < bounds.depth ? page.links : []) {
      if (!link.startsWith(origin + bounds.path) || seen.has(link) || seen.size > MAX_LINKS_KEPT) continue;
      const url = new URL(link);
      seen.add(link);
      if (!NO_PAGE.test(url.pathname)) queue.push({ url, depth: depth + 1 });
    }
  }

  function admit(asked: URL, next: URL): void {
    if (next.origin !== origin) throw new Error(`${asked.href} redirects to another site, ${next.origin}.`);
    if (next.href !== asked.href && seen.has(next.href)) throw new Known();
    seen.add(next.href);
  }

  keep(first, 0);
  let fetched = 1;
  for (const [index, { url, depth }] of queue.entries()) {
    if (fetched >= bounds.pages) {
      harvest.notes.push(`It stopped at "max_pages", with ${plural(queue.length - index, "link")} not followed.`);
      return;
    }
    try {
      keep(await fetchPage(checkWebUrl(url), { ...options, admit: (next) => admit(url, next) }), depth);
      fetched++;
    } catch (error) {
      options.signal?.throwIfAborted();
      if (!(error instanceof Disallowed)) fetched++;
      if (!(error instanceof Known)) harvest.failures.push(messageOf(error));
    }
  }
}

function report({ pages, failures, notes }: Harvest): string {
  const skipped = failures.slice(0, MAX_FAILURES_NAMED).map((failure) => `Skipped: ${failure}`);
  if (failures.length > MAX_FAILURES_NAMED) skipped.push(`Skipped: ${failures.length - MAX_FAILURES_NAMED} more.`);
  const summary = [`The crawl read ${plural(pages.length, "page")}.`, ...notes, ...skipped].join("\n");
  const share = Math.floor(MAX_CHARACTERS / pages.length);
  return [summary, ...pages.map((page) => excerptOf(page, 0, share))].join("\n\n---\n\n");
}
