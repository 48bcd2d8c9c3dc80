import assert from "node:assert/strict";
import { replies, startSite, startWebApp } from "../../support/web.js";
import { article, times } from "./inputs.js";

/** The site stands in for SearXNG too. */
async function startWeb(pages) {
  const site = await startSite(pages);
  const app = await startWebApp({ allow: [site.host], searxng: site.url });
  const expectText = async (pattern, tool, input) => assert.match(await app.call(tool, input), pattern);
  function stop() {
    app.stop();
    site.stop();
  }
  return { url: site.url, expectText, stop };
}

async function onSections({ size, seed, time }) {
  const { url, expectText, stop } = await startWeb({ "/": article(size, seed) });
  await time("browsr_scrape", () => expectText(/## Section 7/, "browsr_scrape", { url }));
  await time("the same, whole", () => expectText(/## Section 7/, "browsr_scrape", { url, only_main_content: false }));
  await expectText(/Section 7/, "browsr_browser", { url });
  await time("browser_step, navigate", () => expectText(/Section 7/, "browser_step", { action: "navigate", url }));
  await time("browser_step, read", () => expectText(/Section 7/, "browser_step", { action: "read" }));
  await stop();
}

async function onRows({ size, time }) {
  const rows = times(size, (n) => `<tr><td>Row ${n}<td><a href="/${n}">Open</a><td>${n * 7}`).join("");
  const { url, expectText, stop } = await startWeb({ "/": `<main><table><tr><th>A<th>B<th>C${rows}</table></main>` });
  await time("browsr_scrape", () => expectText(/\| Row 7 \|/, "browsr_scrape", { url }));
  await stop();
}

async function onPages({ size, seed, time }) {
  const pages = Object.fromEntries(times(size, (n) => [`/page/${n}`, article(50, seed + n)]));
  const { url, expectText, stop } = await startWeb(pages);
  const input = { url: `${url}/page/0`, max_pages: size };
  await time("browsr_crawl", () => expectText(new RegExp(`/page/${size - 1}\\s`), "browsr_crawl", input));
  await stop();
}

async function onResults({ size, time }) {
  const results = times(size, (n) => ({
    url: `https://site.test/${n}`,
    title: `Result ${n}`,
    content: "Text ".repeat(50),
  }));
  const reply = replies(200, JSON.stringify({ results }), { "content-type": "application/json" });
  const { expectText, stop } = await startWeb({ "/search": reply });
  await time("search", () => expectText(/Result 7/, "search", { query: "tea" }));
  await stop();
}

export const WEB = {
  "A page of N sections": [1000, onSections],
  "A table of N rows": [10_000, onRows],
  "A site of N pages": [50, onPages],
  "N results": [500, onResults],
};
