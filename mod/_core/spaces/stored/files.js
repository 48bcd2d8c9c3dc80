import { isName } from "./paths.js";

/** The names in a folder that end in `ending`, without it. A missing folder has none. */
export async function listNames(folder, ending) {
  try {
    const { paths } = await space.api.fileList({ path: folder, endsWith: ending });
    return paths.map((path) => path.slice(folder.length, -ending.length)).filter(isName);
  } catch (error) {
    if (error.code === "not-found") return [];
    throw error;
  }
}

/** By path, and without those that are missing. One that cannot be read has an `error` in place of its content. */
export async function readFiles(paths) {
  try {
    const { files } = await space.api.fileRead({ files: paths, ifPresent: true });
    return new Map(files.map((file) => [file.path, file]));
  } catch (error) {
    if (error.code !== "invalid" && error.code !== "too-large") throw error;
    if (paths.length === 1) return new Map([[paths[0], { path: paths[0], error: error.message }]]);
    // One bad file fails a whole batch. Halving finds it in few calls.
    const middle = Math.ceil(paths.length / 2);
    return new Map([...(await readFiles(paths.slice(0, middle))), ...(await readFiles(paths.slice(middle)))]);
  }
}
