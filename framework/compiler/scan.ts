import fs from "node:fs";
import path from "node:path";
import type { Diagnostic } from "../core/diagnostic.ts";
import { isPrivate } from "../core/paths.ts";
import type { LayerFile } from "../core/tree.ts";
import { toDiagnostic, UserError } from "./errors.ts";

/** Links to folders can multiply a small tree without ever forming a loop. */
const MAX_ENTRIES = 200_000;

/** `location` as named from `folder`, with forward slashes; `undefined` when it lies outside. */
export function nameWithin(folder: string, location: string): string | undefined {
  const relative = path.relative(folder, location);
  const isOutside = relative === ".." || relative.startsWith(`..${path.sep}`) || path.isAbsolute(relative);
  return isOutside ? undefined : relative.split(path.sep).join("/");
}

/**
 * Lists what may be published at `name` in a layer's folder, which must be a real path.
 * This is the only place that follows a link.
 */
export function scan(layerFolder: string, name: string, diagnostics: Diagnostic[]): LayerFile[] {
  const files: LayerFile[] = [];
  const openFolders: string[] = [];
  let entries = 0;

  function skip(source: string, reason: string): void {
    diagnostics.push({ severity: "warning", file: source, message: `is skipped: it is a link that ${reason}.` });
  }

  function follow(link: string, source: string): void {
    if (!fs.existsSync(link)) {
      skip(source, "leads nowhere");
      return;
    }
    const location = fs.realpathSync(link);
    const target = nameWithin(layerFolder, location);
    const isLoop = openFolders.some((folder) => nameWithin(location, folder) !== undefined);

    if (target === undefined) skip(source, "leaves its layer's folder. Move its target inside, or add a layer");
    else if (isPrivate(target)) skip(source, "leads to a dotfile, a test or the config, which are never published");
    else if (isLoop) skip(source, "leads back to a folder that holds it");
    else visit(location, source, fs.statSync(location), true);
  }

  function visit(location: string, source: string, kind: fs.Dirent | fs.Stats, isLinked: boolean): void {
    if (++entries > MAX_ENTRIES) {
      throw new UserError(`${layerFolder} holds more than ${MAX_ENTRIES} files and folders, with links followed.`);
    }
    if (kind.isSymbolicLink()) follow(location, source);
    else if (kind.isFile()) files.push({ source, location, isLinked });
    else if (kind.isDirectory()) visitFolder(location, source, isLinked);
  }

  function visitFolder(folder: string, source: string, isLinked: boolean): void {
    openFolders.push(folder);
    for (const entry of list(folder, source)) {
      // With the slash, a file that only shares the config's name is not taken for it.
      if (entry.name === "node_modules" || isPrivate(`/${entry.name}${entry.isDirectory() ? "/" : ""}`)) continue;
      visit(path.join(folder, entry.name), `${source}/${entry.name}`, entry, isLinked);
    }
    openFolders.pop();
  }

  function list(folder: string, source: string): fs.Dirent[] {
    try {
      return fs.readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      diagnostics.push(toDiagnostic(source, "is skipped", error));
      return [];
    }
  }

  const start = path.join(layerFolder, name);
  const kind = fs.lstatSync(start, { throwIfNoEntry: false });
  if (kind) visit(start, `/${name}`, kind, false);
  return files;
}
