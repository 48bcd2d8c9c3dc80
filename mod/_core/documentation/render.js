// A page's Markdown as elements whose links and pictures work inside the app.
import { url } from "./documentation.js";

/** Stands for the package's folder while a relative address is worked out. */
const PACKAGE = "file:///";
const DOCS = "/docs/";

export function hrefOf(page, anchor = "") {
  return space.router.createHref("documentation", { params: { page } }) + (anchor && `#${anchor}`);
}

/** With GitHub's ids for headings, so that one link works in both places. */
export function renderText(markdown, options) {
  const root = space.utils.markdown.render(markdown, null, options);
  const counts = new Map();
  for (const heading of root.querySelectorAll("h1, h2, h3, h4, h5, h6")) {
    const words = heading.textContent.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "");
    const slug = words.replaceAll(" ", "-");
    const count = counts.get(slug) ?? 0;
    counts.set(slug, count + 1);
    heading.id = count > 0 ? `${slug}-${count}` : slug;
  }
  return root;
}

export function renderPage(page, markdown) {
  const root = renderText(markdown);
  for (const link of root.querySelectorAll("a[href]")) mendLink(link, targetOf(link.getAttribute("href"), page));
  for (const picture of root.querySelectorAll("img[src]")) {
    const target = targetOf(picture.getAttribute("src"), page);
    if (target?.inDocs) picture.src = url(target.inDocs);
    else if (target) picture.replaceWith(...whereabouts([picture.alt], target));
  }
  // They scroll sideways on a narrow screen, which a keyboard must be able to do too.
  for (const block of root.querySelectorAll("pre, table")) block.tabIndex = 0;
  for (const cell of root.querySelectorAll("th:empty")) cell.replaceWith(document.createElement("td"));
  return root;
}

/** Gives nothing for an address on the web, or one that cannot be read. */
function targetOf(address, page) {
  if (/^([a-z][a-z\d+.-]*:|\/\/)/i.test(address)) return undefined;
  try {
    const { pathname, hash } = new URL(address, new URL(DOCS + page, PACKAGE));
    const path = decodeURIComponent(pathname);
    const isInDocs = path.startsWith(DOCS) && !path.endsWith("/");
    return { path: path.slice(1), inDocs: isInDocs && path.slice(DOCS.length), anchor: hash.slice(1) };
  } catch {
    return undefined;
  }
}

function mendLink(link, target) {
  if (target && !target.inDocs) link.replaceWith(...whereabouts(link.childNodes, target));
  else if (target?.inDocs.endsWith(".md")) link.href = hrefOf(target.inDocs, target.anchor);
  else Object.assign(link, { href: target ? url(target.inDocs) : link.href, target: "_blank", rel: "noreferrer" });
}

/** The app has only `docs/`, so a link to anything else says where that lies. */
function whereabouts(label, { path }) {
  const place = Object.assign(document.createElement("code"), { textContent: path || "./" });
  return [...label, " (", place, " in Seamwork's source)"];
}
