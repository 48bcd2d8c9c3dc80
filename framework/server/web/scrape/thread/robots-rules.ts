// RFC 9309's matching. The library has the groups and the longest match, and this adds what it leaves out.
import robotsParser from "robots-parser";

// Its types claim a default export, where it has `module.exports`.
const parse = robotsParser as unknown as typeof robotsParser.default;

/** Any other line, such as a sitemap, must not end a group. */
const RECORD = /^\s*(user-agent|allow|disallow)\s*:/i;

export function robotsAllow({ rules, url, agent }: { rules: string; url: string; agent: string }): boolean {
  const { origin, pathname, search } = new URL(url);
  const records = rules.split(/[\r\n]+/).filter((line) => RECORD.test(line));
  // The library encodes its patterns so, and not the path.
  const target = encodeURI(pathname + search).replaceAll("%25", "%");
  const robots = parse(origin, decodeUnreserved(records.join("\n")));
  return robots.isAllowed(origin + decodeUnreserved(target), agent) === true;
}

/** `/%61dmin` is `/admin`. */
function decodeUnreserved(text: string): string {
  return text.replace(/%([\da-f]{2})/gi, (written, hex: string) => {
    const character = String.fromCharCode(Number.parseInt(hex, 16));
    return /[\w.~-]/.test(character) ? character : written;
  });
}
