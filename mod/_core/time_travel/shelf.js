// Which steps there are, in which order, and the files that each keeps.
import { folderOf, HISTORY, ID, ORDER } from "./format.js";

/**
 * Reads as bytes, and gives `{content, version}` or `{error}` by path, with nothing for a missing file.
 * One file can spoil a batch, which is then halved until that file is alone.
 */
export async function readEach(paths) {
  if (paths.length === 0) return new Map();
  try {
    const { files } = await space.api.fileRead({ files: paths, encoding: "bytes", ifPresent: true });
    return new Map(files.map((file) => [file.path, file]));
  } catch (error) {
    if (paths.length === 1) return new Map([[paths[0], { error }]]);
    const middle = Math.ceil(paths.length / 2);
    return new Map([...(await readEach(paths.slice(0, middle))), ...(await readEach(paths.slice(middle)))]);
  }
}

export function unlessMissing(error) {
  if (error.code !== "not-found") throw error;
}

export async function pathsUnder(folder, recursive = true) {
  const listing = await space.api.fileList(folder, recursive).catch(unlessMissing);
  return listing?.paths ?? [];
}

export async function readOrder() {
  const { content, version } = (await readEach([ORDER])).get(ORDER) ?? {};
  return { ids: new TextDecoder().decode(content).match(ID) ?? [], version };
}

/** Oldest first. Steps that the order has lost come before the others, by their time. */
export async function stepIds() {
  const folders = await pathsUnder(HISTORY, false);
  const present = new Set(folders.flatMap((path) => path.match(ID)?.filter((id) => folderOf(id) === path) ?? []));
  const ordered = new Set((await readOrder()).ids.filter((id) => present.has(id)));
  return [...[...present].filter((id) => !ordered.has(id)), ...ordered];
}
