import parseRobots from "robots-parser";

/** RFC 9309's matching. */
export function robotsAllow({ rules, url, agent }: { rules: string; url: string; agent: string }): boolean {
  return parseRobots(url, rules).isAllowed(url, agent) === true;
}
