import { remember } from "../../../core/collections.ts";
import { download, USER_AGENT } from "../download.ts";
import { inThread } from "./threads.ts";

/** RFC 9309 asks for at least 500 KiB. */
const MAX_BYTES = 512 * 1024;

/** A page that was not asked for, and so does not count as one of a crawl's. */
export class Disallowed extends Error {}

/** The robots.txt of each origin that one call of a tool meets. */
export class Robots {
  readonly #allow: string[];
  readonly #byOrigin = new Map<string, Promise<string>>();

  constructor(allow: string[]) {
    this.#allow = allow;
  }

  /** Throws unless `url` may be fetched. */
  async check(url: URL, signal: AbortSignal): Promise<void> {
    if (url.pathname === "/robots.txt") return;
    const rules = await remember(this.#byOrigin, url.origin, () => this.#fetch(url.origin, signal));
    if (rules === "" || (await inThread("robotsAllow", { rules, url: url.href, agent: USER_AGENT }, signal))) return;
    throw new Disallowed(`The site's robots.txt disallows ${url.href}.`);
  }

  /** A missing file allows everything, and one that cannot be had allows nothing. */
  async #fetch(origin: string, signal: AbortSignal): Promise<string> {
    const options = { allow: this.#allow, maxBytes: MAX_BYTES, signal };
    const { status, bytes, isCut } = await download(new URL("/robots.txt", origin), options);
    if (status >= 500) throw new Error(`${origin}/robots.txt answered ${status}, which disallows the whole site.`);
    if (status >= 300) return "";
    const rules = new TextDecoder().decode(bytes);
    // Half a rule would match more than the whole.
    return isCut ? rules.slice(0, rules.lastIndexOf("\n") + 1) : rules;
  }
}
