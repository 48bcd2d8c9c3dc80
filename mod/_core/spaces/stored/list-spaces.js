import { listNames } from "./files.js";
import { SPACES_FOLDER, spacePath } from "./paths.js";

/** By title. The dashboard calls this, so the YAML parser is fetched only if there is something to parse. */
export async function listSpaces() {
  const folders = await listNames(SPACES_FOLDER, "/");
  const files = await space.api.fileReadEach(folders.map(spacePath));
  if (files.size === 0) return [];

  const { toSpace } = await import("./formats.js");
  const ids = folders.filter((id) => files.has(spacePath(id)));
  const spaces = ids.map((id) => toSpace(id, files.get(spacePath(id))).summary);
  return spaces.sort((a, b) => a.title.localeCompare(b.title, undefined, { numeric: true }));
}
