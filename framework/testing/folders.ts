import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** By name within a folder: text, bytes, or the target of a symbolic link. */
export type Files = Record<string, string | Uint8Array | { link: string }>;

let scratch: string | undefined;

export function writeFiles(root: string, files: Files): string {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (typeof content === "object" && "link" in content) fs.symlinkSync(content.link, file);
    else fs.writeFileSync(file, content);
  }
  return root;
}

/** A new folder that holds `files`, and is removed when the process ends. */
export function createFolder(files: Files = {}): string {
  if (!scratch) {
    const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "seamwork-")));
    const remove = (): void => fs.rmSync(folder, { recursive: true, force: true });
    process.on("exit", remove);
    // That is how Vitest ends its workers. With this listener gone, the second signal does end the process.
    process.once("SIGTERM", () => {
      remove();
      process.kill(process.pid, "SIGTERM");
    });
    scratch = folder;
  }
  return writeFiles(fs.mkdtempSync(path.join(scratch, "app-")), files);
}

export interface AppSource {
  /** The app's folder. It defaults to the current one, unless `files` is given. */
  root?: string;
  /** With `root`, a layer on top of the app. Without it, the whole app. */
  files?: Files;
  layers?: string[];
}

const EMPTY_PAGE = '<!doctype html><html lang="en"><head><title>Test</title></head><body></body></html>';

export function toFolders({ root, files, layers = [] }: AppSource): { root: string; layers: string[] } {
  const absolute = layers.map((layer) => path.resolve(layer));
  if (files && root === undefined)
    return { root: createFolder({ "index.html": EMPTY_PAGE, ...files }), layers: absolute };
  return {
    root: path.resolve(root ?? "."),
    layers: files ? [...absolute, writeFiles(path.join(createFolder(), "test-files"), files)] : absolute,
  };
}
