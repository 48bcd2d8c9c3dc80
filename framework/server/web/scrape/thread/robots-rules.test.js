import { expect, test } from "vitest";
import { robotsAllow } from "./robots-rules.ts";

const ANY = "User-agent: *\n";

test.each([
  ["the longest match wins", `${ANY}Disallow: /a\nAllow: /a/b`, "/a/b", "/a/c"],
  ["allow wins a tie", `${ANY}Disallow: /a\nAllow: /a\nDisallow: /b`, "/a", "/b"],
  ["* and $ are patterns", `${ANY}Disallow: /*.csv$`, "/a.csv.html", "/a/b.csv"],
  ["the query counts", `${ANY}Disallow: /*?filter[`, "/a?page=1", "/a?filter[a]=1"],
  ["paths have case", `${ANY}Disallow: /a`, "/A", "/a"],
  ["its own group replaces that of *", `${ANY}Disallow: /a\nuser-agent: SEAMWORK\ndisallow: /b`, "/a", "/b"],
  ["its groups are joined", "User-agent: seamwork\nDisallow: /a\n\nUser-agent: seamwork\nDisallow: /b", "/c", "/a"],
  ["a sitemap ends no group", "User-agent: seamwork\nSitemap: /map.xml\nUser-agent: other\nDisallow: /a", "/b", "/a"],
  ["an encoded letter is that letter", `${ANY}Disallow: /admin`, "/b", "/%61dmin"],
  ["an encoded slash is no slash", `${ANY}Disallow: /a/b`, "/a%2Fb", "/a/b"],
  ["other characters match their encoding", `${ANY}Disallow: /café # closed`, "/cafe", "/caf%c3%a9"],
])("%s", (_, rules, allowed, disallowed) => {
  const allows = (path) => robotsAllow({ rules, url: `https://site.test${path}`, agent: "Seamwork" });
  expect([allows(allowed), allows(disallowed)]).toEqual([true, false]);
});
