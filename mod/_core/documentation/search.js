// Full-text search over the sections of all pages. It arrives with the first query.
import MiniSearch from "minisearch";
import { read } from "./documentation.js";
import { pages } from "./map.js";
import { hrefOf, renderText } from "./render.js";

const MAX_RESULTS = 20;
const EXCERPT_LENGTH = 180;

const index = new MiniSearch({
  fields: ["heading", "text"],
  storeFields: ["heading", "text"],
  // The default would keep `<x-icon>` and `a=b` in one piece with their symbols.
  tokenize: (text) => text.split(/[^\p{L}\p{N}]+/u),
  searchOptions: { boost: { heading: 3 }, combineWith: "AND", prefix: true, fuzzy: 0.15 },
});
const indexed = new Map();

function sectionsOf({ path, title }, markdown) {
  const sections = [{ id: hrefOf(path), heading: title, text: "" }];
  for (const element of renderText(markdown, { textOnly: true }).children) {
    const text = element.textContent.replace(/\s+/g, " ");
    if (element.matches("h2, h3")) {
      sections.push({ id: hrefOf(path, element.id), heading: `${title} › ${text}`, text: "" });
    } else if (!element.matches("h1")) sections.at(-1).text += `${text} `;
  }
  return sections;
}

/** Gives the page's title if it could not be read. The next search then tries it again. */
function addPage(page) {
  if (!indexed.has(page)) {
    const adding = read(page.path).then((markdown) => index.addAll(sectionsOf(page, markdown)));
    indexed.set(page, adding);
  }
  return indexed.get(page).catch(() => {
    indexed.delete(page);
    return page.title;
  });
}

function excerptOf(text, [term]) {
  const start = Math.max(0, text.lastIndexOf(" ", text.toLowerCase().indexOf(term) - EXCERPT_LENGTH / 3));
  const end = start + EXCERPT_LENGTH;
  return `${start > 0 ? "…" : ""}${text.slice(start, end).trim()}${end < text.length ? "…" : ""}`;
}

/** Gives the `results`, best first, and the titles of the pages that are `unread`. */
export async function search(query) {
  const unread = (await Promise.all(pages.map(addPage))).filter(Boolean);
  const results = index
    .search(query)
    .slice(0, MAX_RESULTS)
    .map(({ id, heading, text, terms }) => ({ href: id, heading, excerpt: excerptOf(text, terms) }));
  return { results, unread };
}
