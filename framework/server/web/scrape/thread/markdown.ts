import TurndownService from "turndown";

/** Turndown copies all that it has written of an element for each further child. */
const MAX_CHILDREN = 500;
const MAX_SPAN = 50;

const turndown = new TurndownService({ headingStyle: "atx", codeBlockStyle: "fenced", bulletListMarker: "-" })
  .addRule("preformatted", { filter: "pre", replacement: (_, pre) => fenced(pre) })
  .addRule("cell", { filter: (node) => node.matches("th, td") && holdsData(node), replacement: cell })
  .addRule("row", { filter: (node) => node.matches("tr") && holdsData(node), replacement: row })
  .addRule("rows", { filter: ["thead", "tbody", "tfoot"], replacement: (content) => content })
  .addRule("table", { filter: (node) => node.matches("table") && holdsData(node), replacement: table });

export function toMarkdown(root: Element): string {
  for (const element of [root, ...root.querySelectorAll("*")]) groupChildren(element);
  // A table that holds another, or a heading, lays out a page.
  for (const inner of root.querySelectorAll("table table, td h1, td h2")) {
    inner.parentElement?.closest("table")?.setAttribute("role", "presentation");
  }
  return turndown.turndown(root.innerHTML);
}

function groupChildren(element: Element): void {
  const children = [...element.childNodes];
  if (children.length <= MAX_CHILDREN || element.matches("ol, pre, pre *, table, thead, tr")) return;
  const isRows = element.localName === "tbody";
  for (let start = 0; start < children.length; start += MAX_CHILDREN) {
    const group = element.ownerDocument.createElement(isRows ? "tbody" : "span");
    group.append(...children.slice(start, start + MAX_CHILDREN));
    if (isRows) element.before(group);
    else element.append(group);
  }
}

function holdsData(node: Element): boolean {
  return node.closest("table")?.getAttribute("role") !== "presentation";
}

function spanOf(node: Element): number {
  return Math.min(Math.max(Math.trunc(Number(node.getAttribute("colspan"))) || 1, 1), MAX_SPAN);
}

function cell(content: string, node: Element): string {
  return ` ${content.replace(/\s+/g, " ").trim().replaceAll("|", "\\|")}${" |".repeat(spanOf(node))}`;
}

function row(content: string): string {
  return `\n|${content}\n`;
}

/** Markdown knows a table by the line under its first row. */
function table(content: string): string {
  const lines = content.split("\n").filter(Boolean);
  const caption = lines.filter((line) => !line.startsWith("|"));
  const [first = "", ...rest] = lines.filter((line) => line.startsWith("|"));
  const columns = first.match(/ \|/g)?.length ?? 0;
  const rows = columns > 0 ? [first, `|${" --- |".repeat(columns)}`, ...rest] : [];
  return `\n\n${[...caption, "", ...rows].join("\n").trim()}\n\n`;
}

function fenced(pre: Element): string {
  const code = (pre.textContent ?? "").replace(/\n$/, "");
  const language = /\blang(?:uage)?-([\w+#-]+)/.exec(`${pre.className} ${pre.firstElementChild?.className}`)?.[1] ?? "";
  let fence = "```";
  while (code.includes(fence)) fence += "`";
  return `\n\n${fence}${language}\n${code}\n${fence}\n\n`;
}
