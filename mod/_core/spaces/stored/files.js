import { isName } from "./paths.js";

/** As `fileList`, but a missing folder is empty. */
export async function listPaths(request) {
  try {
    return (await space.api.fileList(request)).paths;
  } catch (error) {
    if (error.code === "not-found") return [];
    throw error;
  }
}

/** The names in a folder that end in `ending`, without it. */
export async function listNames(folder, ending) {
  const paths = await listPaths({ path: folder, endsWith: ending });
  return paths.map((path) => path.slice(folder.length, -ending.length)).filter(isName);
}
