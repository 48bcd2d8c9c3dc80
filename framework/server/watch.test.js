import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { DATA_MARKER } from "../compiler/data-folder.ts";
import { createFolder, writeFiles } from "../testing/folders.ts";
import { Watcher } from "./watch.ts";

test("a tree that takes another's place is followed, and neither the one that has left nor a data folder is", async () => {
  const root = createFolder({ "mod/a/b/c/old.js": "", [`mod/data/${DATA_MARKER}`]: "" });
  const modules = path.join(root, "mod");
  const reported = [];
  const watcher = new Watcher((location) => reported.push(path.basename(location)));
  onTestFinished(() => watcher.close());
  watcher.watch({ trees: [modules], awaited: [], folders: [] }, Number.POSITIVE_INFINITY);

  fs.renameSync(path.join(modules, "a"), path.join(root, "attic"));
  writeFiles(modules, { "a/b/c/new.js": "" });
  await vi.waitUntil(() => reported.includes("new.js"), 10_000);

  writeFiles(root, { "attic/b/c/left.js": "", "mod/data/stored.js": "", "mod/a/b/c/last.js": "" });
  await vi.waitUntil(() => reported.includes("last.js"), 10_000);
  expect(reported.filter((name) => ["old.js", "left.js", "stored.js"].includes(name))).toEqual([]);
});
