// Which steps there are, in which order, and the files that each keeps.
import { folderOf, HISTORY, ID, ORDER } from "./format.js";

export const readBytes = (paths) => space.api.fileReadEach(paths, "bytes");

export function unlessMissing(error) {
  if (error.code !== "not-found") throw error;
}

export async function pathsUnder(folder, recursive = true) {
  const listing = await space.api.fileList(folder, recursive).catch(unlessMissing);
  return listing?.paths ?? [];
}

export async function readOrder() {
  const { content, version } = (await readBytes([ORDER])).get(ORDER) ?? {};
  return { ids: new TextDecoder().decode(content).match(ID) ?? [], version };
}

/** Oldest first. Steps that the order has lost come before the others, by their time. */
export async function stepIds() {
  const folders = await pathsUnder(HISTORY, false);
  const present = new Set(folders.flatMap((path) => path.match(ID)?.filter((id) => folderOf(id) === path) ?? []));
  const ordered = new Set((await readOrder()).ids.filter((id) => present.has(id)));
  return [...[...present].filter((id) => !ordered.has(id)), ...ordered];
}
