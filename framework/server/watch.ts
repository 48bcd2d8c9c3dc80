import fs from "node:fs";
import path from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { type Inputs, isInput, isUnread } from "../compiler/inputs.ts";
import { BUILD_RECORD } from "../compiler/output.ts";
import { nameWithin } from "../compiler/scan.ts";

/** Calls `onChange` for each change to an app's files, including those made since `since`. */
export function watchInputs(
  inputs: Inputs,
  since: number,
  onChange: () => void,
  onError: (error: unknown) => void,
): FSWatcher {
  const all = [...inputs.folders, ...inputs.trees];
  const covers = (root: string, location: string): boolean => !isUnread(nameWithin(root, location) ?? ".");
  const roots = all.filter((root) => !all.some((other) => other !== root && covers(other, root)));

  function ignored(location: string, stats?: fs.Stats): boolean {
    const isBuild = stats?.isDirectory() && fs.existsSync(path.join(location, BUILD_RECORD));
    return isBuild || !roots.some((root) => covers(root, location));
  }

  let isReady = false;
  return watch([...new Set(roots)], { ignored, followSymlinks: false, ignorePermissionErrors: true })
    .on("ready", () => {
      isReady = true;
    })
    .on("all", (_, location, stats) => {
      // Until it is ready the watcher lists what is there, which shows what it came too late for.
      const isNew = isReady || !stats || stats.ctimeMs >= since;
      if (isNew && isInput(inputs, location)) onChange();
    })
    .on("error", onError);
}
