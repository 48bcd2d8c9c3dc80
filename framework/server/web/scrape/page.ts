// One page, for a scrape or a crawl.
import { excerpt } from "../../../agent/excerpt.ts";
import type { WebSettings } from "../../../compiler/web-config.ts";
import { within } from "../deadline.ts";
import { download } from "../download.ts";
import { maxBytesOf } from "../settings.ts";
import type { Robots } from "./robots.ts";
import type { Content } from "./thread/convert.ts";
import { inThread } from "./threads.ts";

const MAX_TITLE_CHARACTERS = 300;
const ACCEPT = "text/html, application/xhtml+xml, text/*;q=0.9, */*;q=0.5";

export interface Page extends Content {
  /** After the redirects. */
  url: URL;
  isCut: boolean;
}

export interface PageOptions {
  settings: WebSettings;
  robots: Robots;
  isWhole: boolean;
  signal?: AbortSignal;
  /** Throws for an address that a redirect must not lead to. */
  admit?(url: URL): void;
}

export function fetchPage(start: URL, { settings, robots, isWhole, signal, admit }: PageOptions): Promise<Page> {
  return within({ seconds: settings.timeout_seconds, subject: `Reading ${start.href}`, signal }, async (signal) => {
    const { url, status, contentType, bytes, isCut } = await download(start, {
      allow: settings.allow,
      maxBytes: maxBytesOf(settings),
      signal,
      async prepare(next) {
        admit?.(next);
        await robots.check(next, signal);
        return { accept: ACCEPT };
      },
    });
    if (status >= 300) throw new Error(`${url.href} answered ${status}.`);
    const content = await inThread("convert", { url: url.href, contentType, bytes, isWhole }, signal);
    if (!content) throw new Error(`${url.href} is ${contentType || "binary"}, and only HTML and text can be read.`);
    return { ...content, url, isCut };
  });
}

/** At most `size` characters of the page, under its title and address. */
export function excerptOf({ title, url, markdown, isCut }: Page, offset: number, size: number): string {
  const part = excerpt(markdown, offset, size);
  const end = offset + part.length;
  const rest = markdown.length - end;
  const lines = [
    title && `Title: ${excerpt(title, 0, MAX_TITLE_CHARACTERS)}`,
    `Address: ${url.href}`,
    isCut && 'Note: The reply is over the size limit, "web.max_megabytes", and was cut there.',
    `\n${part || "(The page has no text. If its scripts make that, it takes the browser.)"}`,
    rest > 0 && `\n(${rest} more characters. Read on with browsr_scrape and the offset ${end}.)`,
  ];
  return lines.filter(Boolean).join("\n");
}
