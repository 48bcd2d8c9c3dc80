import { Readability } from "@mozilla/readability";

/** Readability takes too long over more. */
const MAX_ELEMENTS_TO_WEIGH = 20_000;
const SURROUNDINGS = "nav, [role=navigation], [role=banner], [role=contentinfo], [role=search], [role=complementary]";
const MAIN = "main, [role=main]";

/** What the page marks as its content, or else what Readability takes for it. It changes the document. */
export function mainContentOf(document: Document): Element {
  const whole = document.body.cloneNode(true) as Element;
  removeSurroundings(document);
  const marked = document.querySelector(MAIN) ?? soleArticleOf(document);
  if (hasText(marked)) return marked;
  // A page of nothing but links is there for those.
  return hasText(document.body) ? weigh(document) : whole;
}

/** One that holds most of the text, and so is no teaser. */
function soleArticleOf(document: Document): Element | undefined {
  const [article, ...others] = document.querySelectorAll("article");
  const sizeOf = (element: Element): number => element.textContent?.replace(/\s/g, "").length ?? 0;
  return article && others.length === 0 && sizeOf(article) > sizeOf(document.body) / 2 ? article : undefined;
}

function hasText(element: Element | null | undefined): element is Element {
  return Boolean(element?.textContent?.trim());
}

function removeSurroundings(document: Document): void {
  for (const element of document.querySelectorAll(SURROUNDINGS)) element.remove();
  // Within the content, these hold its heading, notes and warnings.
  for (const element of document.querySelectorAll("header, footer, aside")) {
    if (!element.closest(`article, section, ${MAIN}`)) element.remove();
  }
}

function weigh(document: Document): Element {
  if (document.querySelectorAll("*").length > MAX_ELEMENTS_TO_WEIGH) return document.body;
  const body = document.body.cloneNode(true) as Element;
  const options = { keepClasses: true, serializer: (node: Node) => node as Element };
  const content = new Readability(document, options).parse()?.content;
  if (!hasText(content)) return body;

  // Readability demotes the main heading, or drops it where it repeats the title.
  const heading = body.querySelector("h1");
  if (!heading) return content;
  const demoted = [...content.querySelectorAll("h2")].find(({ textContent }) => textContent === heading.textContent);
  if (demoted) demoted.replaceWith(heading);
  else content.prepend(heading);
  return content;
}
