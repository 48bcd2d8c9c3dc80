import fs from "node:fs";
import path from "node:path";
import { expect, test } from "@playwright/test";
import { anchorOf, DOCS, examplesOf, PAGES, readTokens } from "../support/docs.js";
import { listFiles } from "../support/folders.js";
import { PROJECT_ROOT } from "../support/product.js";

const NOT_RUN = {
  "README.md#seamwork": "It runs this suite.",
  "apps.md#apps-and-layers": "It is a folder tree.",
  "architecture.md#architecture": "It is a diagram.",
  "developing.md#seamwork-check": "It is a usage line.",
  "performance.md#performance": "It is a usage line.",
  "sandbox.md#linux": "It installs a package of the system.",
  "sandbox.md#linux/2": "It is a setting of AppArmor.",
  "web-tools.md#search": "It is a setting of SearXNG.",
};

const linksOf = (file) => readTokens(file).flatMap(({ href }) => (href && !URL.canParse(href) ? href : []));

test("every block in the docs is run by a test, or is listed with the reason why not", () => {
  const folder = path.join(PROJECT_ROOT, "e2e");
  const specs = listFiles(folder).filter((name) => name.endsWith(".spec.js"));
  const source = specs.map((name) => fs.readFileSync(path.join(folder, name), "utf8")).join("");
  const named = [...source.matchAll(/\bexample(?:Files|sOf)?\(\s*"(.+?)"/g)].map(([, name]) => name);

  const pages = ["README.md", ...PAGES].filter((page) => !named.includes(page));
  const ids = pages.flatMap((page) => examplesOf(page).map(({ id }) => id));
  expect(ids.filter((id) => !named.includes(id)).sort()).toEqual(Object.keys(NOT_RUN).sort());
});

test("every link of the pages beside the README leads to a file and a heading", () => {
  function isBroken(link, from) {
    const [name, anchor] = link.split("#");
    const file = path.join(PROJECT_ROOT, name || from);
    if (!fs.existsSync(file)) return true;
    return anchor && !readTokens(file).some((token) => token.type === "heading" && anchorOf(token) === anchor);
  }
  for (const name of fs.readdirSync(PROJECT_ROOT).filter((each) => each.endsWith(".md"))) {
    const broken = linksOf(path.join(PROJECT_ROOT, name)).filter((link) => isBroken(link, name));
    expect(broken, name).toEqual([]);
  }
});

test("the README links to every page in docs/", () => {
  const linked = linksOf(path.join(PROJECT_ROOT, "README.md")).map((link) => path.join(PROJECT_ROOT, link));
  expect(PAGES.filter((page) => !linked.includes(path.join(DOCS, page)))).toEqual([]);
});
