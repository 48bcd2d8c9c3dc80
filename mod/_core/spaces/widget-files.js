// What the edits of a widget share.
import { refusal } from "./errors.js";
import { openBoard } from "./shown.js";
import { spacePath, widgetPath } from "./stored/paths.js";
import { noSuchSpace } from "./stored/read-space.js";

export async function readBoth(spaceId, id, { mustExist }) {
  const path = widgetPath(spaceId, id);
  const files = await space.api.fileReadEach([spacePath(spaceId), path]);
  if (!files.has(spacePath(spaceId))) throw noSuchSpace(spaceId);
  if (mustExist && !files.has(path)) throw refusal("not-found", `There is no widget "${id}": ${path} does not exist.`);
  return { spaceFile: files.get(spacePath(spaceId)), file: files.get(path) };
}

export function staleSource(path) {
  return refusal("stale", `${path} has changed since this page read it, so this edit is stale. Call readWidget again.`);
}

/** Saves, and if the space is open says how the widget then ran. `save` gives the source that it has written. */
export async function saveAndRun(spaceId, id, save) {
  const boardOfSpace = () => (openBoard()?.id === spaceId ? openBoard() : undefined);
  const earlierRun = boardOfSpace()?.runOf(id);
  const source = await save();
  return { id, ...((await boardOfSpace()?.outcomeOf(id, source, earlierRun)) ?? { status: "saved" }) };
}
