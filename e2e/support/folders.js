import fs from "node:fs";
import path from "node:path";

export { createFolder, writeFiles } from "seamwork/testing/playwright";

/** The names of the files under `root`, sorted. */
export function listFiles(root) {
  const names = fs.readdirSync(root, { recursive: true });
  return names.filter((name) => fs.statSync(path.join(root, name)).isFile()).sort();
}

export function page(body = "", head = "") {
  const opening = `<!doctype html><html lang="en"><head><title>Test</title><link rel="icon" href="data:,">${head}</head>`;
  return `${opening}<body>${body}<div id="stage"></div></body></html>`;
}
