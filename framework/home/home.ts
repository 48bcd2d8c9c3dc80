// A person's files. The server and a static page both run this, each on its own volume.
import { Change } from "./change.ts";
import { FileError } from "./errors.ts";
import { assertFewEnough, Budget, inGroups, notFound, readFile, versionOf } from "./files.ts";
import { namesOf, pathOf } from "./paths.ts";
import { HISTORY_FOLDER, type HomeCalls, MAX_FILE_BYTES } from "./protocol.ts";
import type { Volume } from "./volume.ts";

export function openHome(volume: Volume): HomeCalls {
  async function pathsIn(names: string[], recursive: boolean, endsWith: string, found: string[]): Promise<void> {
    const folder = pathOf(names, true);
    const entries = (await volume.entries(["home", ...names])).filter(
      ([name]) => names.length > 0 || name !== HISTORY_FOLDER,
    );
    for (const [name, isDirectory] of entries) {
      const path = folder + name + (isDirectory ? "/" : "");
      if (path.endsWith(endsWith)) found.push(path);
    }
    const inner = recursive ? entries.filter(([, isDirectory]) => isDirectory) : [];
    await inGroups(inner, ([name]) => pathsIn([...names, name], true, endsWith, found));
  }

  return {
    read: ({ paths, ifPresent }) =>
      volume.exclusively(async () => {
        assertFewEnough(paths);
        const budget = new Budget();
        const files = await inGroups(paths.map(namesOf), async (names) => {
          const stats = await volume.stat(["home", ...names]);
          if (!stats && ifPresent) return [];
          const bytes = await readFile(volume, names, stats, budget);
          return [{ path: pathOf(names), bytes, version: await versionOf(bytes) }];
        });
        return files.flat();
      }),

    info: ({ path }) =>
      volume.exclusively(async () => {
        const names = namesOf(path);
        const stats = await volume.stat(["home", ...names]);
        if (!stats) throw notFound(names);
        const { isDirectory, size, modifiedMs } = stats;
        const info = {
          path: pathOf(names, isDirectory),
          isDirectory,
          modifiedAt: new Date(modifiedMs).toISOString(),
          size,
        };
        if (isDirectory || size > MAX_FILE_BYTES) return info;
        return { ...info, version: await versionOf(await volume.read(["home", ...names])) };
      }),

    list: ({ path, recursive = false, endsWith = "" }) =>
      volume.exclusively(async () => {
        const names = namesOf(path);
        const stats = await volume.stat(["home", ...names]);
        if (!stats) throw notFound(names);
        if (!stats.isDirectory) throw new FileError("invalid", `${pathOf(names)} is a file, and not a folder.`);
        const paths: string[] = [];
        await pathsIn(names, recursive, endsWith, paths);
        return { path: pathOf(names, true), paths: paths.sort() };
      }),

    change: ({ operations }) => volume.exclusively(() => new Change(volume).apply(operations)),
  };
}
