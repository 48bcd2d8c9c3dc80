import type fs from "node:fs";
import path from "node:path";
import type { Diagnostic } from "../core/diagnostic.ts";
import { isPrivate } from "../core/paths.ts";
import type { LayerFile } from "../core/tree.ts";
import { DATA_MARKER, isInData } from "./data-folder.ts";
import { entriesOf, realPathOf, statOf } from "./disk.ts";
import { toDiagnostic, UserError } from "./errors.ts";

/** Links to folders can multiply a small tree without ever forming a loop. */
const MAX_ENTRIES = 200_000;

/** `location` as named from `folder`, with forward slashes; `undefined` when it lies outside. */
export function nameWithin(folder: string, location: string): string | undefined {
  const relative = path.relative(folder, location);
  const isOutside = relative === ".." || relative.startsWith(`..${path.sep}`) || path.isAbsolute(relative);
  return isOutside ? undefined : relative.split(path.sep).join("/");
}

export type Entry = [name: string, kind: fs.Dirent | fs.Stats];

/** Gives the entries of a folder that matter, in place of a listing. `undefined` where all do. */
export type Narrow = (source: string, folder: string) => Entry[] | undefined;

interface WalkOptions {
  /** Why a link to this real path may not be followed, worded to follow "it is a link that". */
  refuseLink(location: string): string | undefined;
  narrow?: Narrow;
}

/** Lists what may be published at `name` in a layer's folder, which must be a real path. */
export function scan(layerFolder: string, name: string, diagnostics: Diagnostic[], narrow?: Narrow): LayerFile[] {
  function refuseLink(location: string): string | undefined {
    const target = nameWithin(layerFolder, location);
    if (target === undefined) return "leaves its layer's folder. Move its target inside, or add a layer";
    if (isInData(location, layerFolder)) return "leads into a data folder, which is never published";
    return isPrivate(target) ? "leads to a dotfile, a test or the config, which are never published" : undefined;
  }
  return walk(path.join(layerFolder, name), `/${name}`, diagnostics, { refuseLink, narrow });
}

/** Lists the files at `start`, which goes by the name `startSource`. This is the only place that follows a link. */
export function walk(
  start: string,
  startSource: string,
  diagnostics: Diagnostic[],
  { refuseLink, narrow }: WalkOptions,
): LayerFile[] {
  const files: LayerFile[] = [];
  const openFolders: string[] = [];
  let entries = 0;

  function skip(source: string, reason: string): void {
    diagnostics.push({ severity: "warning", file: source, message: `is skipped: it is a link that ${reason}.` });
  }

  function follow(link: string, source: string): void {
    const location = realPathOf(link);
    const kind = location === undefined ? undefined : statOf(location);
    if (!location || !kind) {
      skip(source, "leads nowhere");
      return;
    }
    const refusal = refuseLink(location);
    const isLoop = openFolders.some((folder) => nameWithin(location, folder) !== undefined);

    if (refusal) skip(source, refusal);
    else if (isLoop) skip(source, "leads back to a folder that holds it");
    else visit(location, source, kind, true);
  }

  function visit(location: string, source: string, kind: fs.Dirent | fs.Stats, isLinked: boolean): void {
    if (++entries > MAX_ENTRIES) {
      throw new UserError(`${start} holds more than ${MAX_ENTRIES} files and folders, with links followed.`);
    }
    if (kind.isSymbolicLink()) follow(location, source);
    else if (kind.isFile()) files.push({ source, location, isLinked });
    else if (kind.isDirectory()) visitFolder(location, source, isLinked);
  }

  function visitFolder(folder: string, source: string, isLinked: boolean): void {
    openFolders.push(folder);
    for (const [name, kind] of list(folder, source)) {
      // With the slash, a file that only shares the config's name is not taken for it.
      if (name === "node_modules" || isPrivate(`/${name}${kind.isDirectory() ? "/" : ""}`)) continue;
      visit(folder + path.sep + name, `${source}/${name}`, kind, isLinked);
    }
    openFolders.pop();
  }

  function list(folder: string, source: string): Entry[] {
    try {
      const entries = narrow?.(source, folder) ?? entriesOf(folder).map((entry): Entry => [entry.name, entry]);
      if (!entries.some(([name]) => name === DATA_MARKER)) return entries;
      diagnostics.push({
        severity: "warning",
        file: source,
        message: `is skipped: its ${DATA_MARKER} marks a data folder.`,
      });
      return [];
    } catch (error) {
      diagnostics.push(toDiagnostic(source, "is skipped", error));
      return [];
    }
  }

  const kind = statOf(start);
  if (kind) visit(start, startSource, kind, false);
  return files;
}
