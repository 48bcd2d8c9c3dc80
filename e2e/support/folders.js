import fs from "node:fs";
import os from "node:os";
import path from "node:path";

let scratch;

/** Writes files under `root`. A file's content is text, bytes, or `{ link }` for a symbolic link. */
export function writeFiles(root, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (content.link && typeof content !== "string") fs.symlinkSync(content.link, file);
    else fs.writeFileSync(file, content);
  }
  return root;
}

/** A new folder that holds `files`, and is removed when the process ends. */
export function createFolder(files = {}) {
  if (!scratch) {
    scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "seamwork-")));
    process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
  }
  return writeFiles(fs.mkdtempSync(path.join(scratch, "app-")), files);
}

/** The names of the files under `root`, sorted. */
export function listFiles(root) {
  const names = fs.readdirSync(root, { recursive: true });
  return names.filter((name) => fs.statSync(path.join(root, name)).isFile()).sort();
}

export function page(body = "", head = "") {
  const opening = `<!doctype html><html lang="en"><head><title>Test</title><link rel="icon" href="data:,">${head}</head>`;
  return `${opening}<body>${body}<div id="stage"></div></body></html>`;
}
