import { once } from "node:events";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { writeFiles } from "../support/folders.js";
import { redirectsTo, replies, startSite, startWebApp } from "../support/web.js";

const REFUSED = /is refused: .* "web.allow" in seamwork.yaml/;
const json = (status, value) => replies(status, JSON.stringify(value), { "content-type": "application/json" });
const linking = (name, ...links) =>
  `<nav>${links.map((link) => `<a href="${link}">Link</a>`).join("")}</nav><main>Page ${name}</main>`;
const pagesIn = (text) => text.match(/(?<=^Page )\w+/gm);

/** `site` and `neighbour` are allowed, `engine` is SearXNG, and `closed` is none of these. */
let app, site, neighbour, engine, closed;
const scrape = (url, more) => app.call("browsr_scrape", { url, ...more });

test.beforeAll(async () => {
  [site, neighbour, engine, closed] = await Promise.all([startSite(), startSite(), startSite(), startSite()]);
  site.pages["/robots.txt"] = "User-agent: *\nDisallow: /\n\nUser-agent: Seamwork\nDisallow: /private";
  const searxng = `http://owner:p%40ss@${engine.host}/searx/`;
  app = await startWebApp({ searxng, allow: [site.host, neighbour.host], max_megabytes: 1, max_pages: 6 });
});

test.afterAll(() => {
  for (const each of [app, site, neighbour, engine, closed]) each?.stop();
});

test("search asks SearXNG for JSON, and says what to mend when that fails", async () => {
  const search = (answer, input) => {
    engine.pages["/searx/search"] = answer;
    return app.call("search", { query: "tea & milk", ...input });
  };
  const reply = json(200, {
    results: [
      { url: null, title: "No address" },
      { url: "https://site.test/1", title: "One", content: "First", publishedDate: null, engine: "wikipedia" },
      { url: "https://site.test/2", title: "Two" },
    ],
    answers: [{ answer: "Milk last" }],
    suggestions: [],
    unresponsive_engines: [["brave", "timeout"]],
  });
  const asked = once(engine.server, "request");
  expect(JSON.parse(await search(reply, { limit: 1, page: 2 }))).toEqual({
    query: "tea & milk",
    results: [{ title: "One", url: "https://site.test/1", snippet: "First" }],
    answers: ["Milk last"],
    unresponsive_engines: ["brave: timeout"],
  });
  const [{ url, headers }] = await asked;
  expect(url).toBe("/searx/search?q=tea+%26+milk&format=json&pageno=2");
  expect(headers.authorization).toBe(`Basic ${btoa("owner:p@ss")}`);

  await expect(search(replies(403))).rejects.toThrow('Add json to "search.formats"');
  await expect(search(json(400, { error: "Invalid language" }))).rejects.toThrow("400: Invalid language");
  await expect(search("<h1>Welcome</h1>")).rejects.toThrow("not SearXNG's JSON");
  await expect(search(reply, { query: " " })).rejects.toThrow('"query"');
  await expect(search(redirectsTo(closed.url))).rejects.toThrow(REFUSED);
  await expect(scrape(engine.url)).rejects.toThrow(REFUSED);
});

test("browsr_scrape gives a page's main content as Markdown, text as it is, and an error for the rest", async () => {
  Object.assign(site.pages, {
    "/old": redirectsTo("/tea"),
    "/tea": '<title>Tea</title><nav>Menu</nav><main><h1>Green</h1><p>See <a href="prices">prices</a>.</main>',
    "/data.csv": replies(200, "a,b\n<1>,*2*", { "content-type": "text/csv" }),
    "/report": replies(200, "%PDF-1.7", { "content-type": "application/pdf" }),
    "/loop": redirectsTo("/loop"),
  });
  expect(await scrape(`${site.url}/old`)).toBe(
    `Title: Tea\nAddress: ${site.url}/tea\n\n# Green\n\nSee [prices](${site.url}/prices).`,
  );
  expect(await scrape(`${site.url}/tea`, { only_main_content: false })).toContain("Menu");
  expect(await scrape(`${site.url}/data.csv`)).toContain("\na,b\n<1>,*2*");
  await expect(scrape(`${site.url}/report`)).rejects.toThrow("is application/pdf");
  await expect(scrape(`${site.url}/missing`)).rejects.toThrow("answered 404");
  await expect(scrape(`${site.url}/loop`)).rejects.toThrow("redirects more than 10 times");
  await expect(scrape("http://unknown.test/")).rejects.toThrow("no such host is known");
});

test("an address that is not public is refused, however it is written or reached", async () => {
  site.pages["/away"] = redirectsTo(closed.url);
  site.pages["/disk"] = redirectsTo(`file://${app.folder}/seamwork.yaml`);
  neighbour.pages["/robots.txt"] = redirectsTo(closed.url);
  const spellings = ["127.0.0.1", "0x7f.1", "site.test"].map((host) => `http://${host}:${closed.port}/`);
  for (const url of [...spellings, `${site.url}/away`, neighbour.url]) {
    await expect(scrape(url)).rejects.toThrow(REFUSED);
  }
  await expect(app.call("browsr_crawl", { url: closed.url })).rejects.toThrow(REFUSED);
  await expect(scrape(`${site.url}/disk`)).rejects.toThrow('not "file:" ones');
  expect(closed.connections).toBe(0);
});

test("robots.txt is honoured, also after a redirect, and one that fails disallows everything", async () => {
  Object.assign(site.pages, { "/in": redirectsTo("/private/a"), "/over": redirectsTo(`${neighbour.url}/page`) });
  Object.assign(neighbour.pages, { "/robots.txt": redirectsTo("/rules"), "/rules": "User-agent: *\nDisallow: /page" });
  neighbour.pages["/page"] = "<p>Open";
  for (const path of ["/private/a", "/in", "/over"]) {
    await expect(scrape(site.url + path)).rejects.toThrow("robots.txt disallows");
  }
  neighbour.pages["/robots.txt"] = replies(503);
  await expect(scrape(`${neighbour.url}/page`)).rejects.toThrow("answered 503, which disallows the whole site");
  expect([...site.requests, ...neighbour.requests].filter((path) => /^\/(private|page)/.test(path))).toEqual([]);
  neighbour.pages["/robots.txt"] = replies(403);
  expect(await scrape(`${site.url}/over`)).toContain("Open");
});

test("a reply is cut at its size after decompression, and a long page is read in parts", async () => {
  const headers = { "content-type": "text/plain", "content-encoding": "gzip" };
  site.pages["/packed"] = replies(200, gzipSync("0123456789".repeat(2_000_000)), headers);
  const first = await scrape(`${site.url}/packed`);
  expect(first).toContain("over the size limit");
  expect(first).toContain(`(${2 ** 20 - 50_000} more characters. Read on with browsr_scrape and the offset 50000.)`);
  expect(await scrape(`${site.url}/packed`, { offset: 2 ** 20 - 3 })).toMatch(/\n\n345$/);
});

test("the server answers while a hard page is parsed, and a caller who leaves ends the fetch", async () => {
  // The parser compares each attribute with all those before it.
  const attributes = Array.from({ length: 150_000 }, (_, index) => `a${index.toString(36)}`).join(" ");
  const isSent = new Promise((resolve) => {
    site.pages["/hard"] = (_, response) => response.end(`<html><p ${attributes}>`, resolve);
  });
  site.pages["/easy"] = "<p>Easy";
  const leaving = new AbortController();
  const hard = app.call("browsr_scrape", { url: `${site.url}/hard` }, leaving.signal).catch(({ name }) => name);
  await isSent;
  expect(await scrape(`${site.url}/easy`)).toContain("Easy");

  const response = await new Promise((resolve) => {
    site.pages["/silent"] = (_, held) => resolve(held);
    app.call("browsr_scrape", { url: `${site.url}/silent` }, leaving.signal).catch(() => {});
  });
  leaving.abort();
  expect(await hard).toBe("AbortError");
  await expect.poll(() => response.closed).toBe(true);
});

test("browsr_crawl reads a site nearest first, each page once, within its depth and pages", async () => {
  Object.assign(site.pages, {
    "/c/": linking("start", "a", "a#part", "/private/b", "/b", "gone", "logo.png", `${neighbour.url}/other`),
    "/c/a": linking("a", "/c/", "deep"),
    "/b": linking("b"),
    "/c/deep": linking("deep", "deeper"),
    "/c/deeper": linking("deeper", "deepest"),
    "/c/deepest": linking("deepest"),
  });
  const crawl = (input) => app.call("browsr_crawl", { url: `${site.url}/c/`, ...input });
  const text = await crawl();
  expect(pagesIn(text)).toEqual(["start", "a", "b", "deep"]);
  expect(text.match(/^Skipped: .*/gm)).toEqual([
    `Skipped: The site's robots.txt disallows ${site.url}/private/b.`,
    `Skipped: ${site.url}/c/gone answered 404.`,
  ]);
  expect(neighbour.requests).not.toContain("/other");
  expect(pagesIn(await crawl({ max_depth: 0 }))).toEqual(["start"]);
  expect(pagesIn(await crawl({ max_pages: 2 }))).toEqual(["start", "a"]);
  expect(pagesIn(await crawl({ path: "/c/" }))).toEqual(["start", "a", "deep"]);

  const capped = await crawl({ max_depth: 5, max_pages: 100 });
  expect(capped).toContain('"max_pages" is at most 6 here.\nIt stopped at "max_pages", with 1 link not followed.');
  expect(pagesIn(capped)).not.toContain("deepest");
});

test("dev takes up new settings, and a page, a search and a crawl each end at their time", async () => {
  const dev = await startWebApp({}, { mode: "dev" });
  const configure = (web) =>
    writeFiles(dev.folder, { "seamwork.yaml": JSON.stringify({ services: ["skills_api"], web }) });
  const outcome = (tool, input) => expect.poll(() => dev.call(tool, input).catch(({ message }) => message));
  try {
    Object.assign(neighbour.pages, { "/": linking("start", "/search"), "/search": (_, held) => held.write("<p>") });
    delete neighbour.pages["/robots.txt"];
    await outcome("search", { query: "tea" }).toContain('as "web.searxng" in seamwork.yaml');
    await outcome("browsr_scrape", { url: neighbour.url }).toMatch(REFUSED);

    configure({ allow: [neighbour.host], searxng: neighbour.url, timeout_seconds: 0.3 });
    await outcome("search", { query: "tea" }).toBe("The search took over 0.3 s.");
    await outcome("browsr_scrape", { url: `${neighbour.url}/search` }).toContain("took over 0.3 s.");
    configure({ allow: [neighbour.host], crawl_seconds: 2 });
    await outcome("search", { query: "tea" }).toContain("No search engine");
    await outcome("browsr_scrape", { url: neighbour.url }).toContain("Page start");
    await outcome("browsr_crawl", { url: neighbour.url }).toMatch(/took over 2 s. It stopped there.*Page start/s);
  } finally {
    dev.stop();
  }
});
