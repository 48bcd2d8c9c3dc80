import { refusal } from "../errors.js";

export const SPACES_FOLDER = "~/spaces/";

/** Whether this is one visible name in a folder. Files made by hand may have any such name. */
export function isName(id) {
  return typeof id === "string" && /^[^./\\\p{Cc}][^/\\\p{Cc}]*$/u.test(id);
}

function checked(id, kind) {
  if (!isName(id)) throw refusal("invalid", `${JSON.stringify(id)} is not the id of a ${kind}.`);
  return id;
}

export const spaceFolder = (id) => `${SPACES_FOLDER}${checked(id, "space")}/`;
export const spacePath = (id) => `${spaceFolder(id)}space.yaml`;
export const widgetsFolder = (spaceId) => `${spaceFolder(spaceId)}widgets/`;
export const widgetPath = (spaceId, id) => `${widgetsFolder(spaceId)}${checked(id, "widget")}.yaml`;

/** Whether any of the paths that `fileWatch` gives lies in `folder`, or above it. */
export function touches(paths, folder) {
  return paths.some((path) => path.startsWith(folder) || folder.startsWith(path.replace(/\/?$/, "/")));
}
