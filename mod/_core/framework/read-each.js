/**
 * Reads many files of the home, and gives them by path, without those that are missing. One that cannot be read has an
 * `error`, a message, in place of its content. It rejects only if the home itself is away.
 */
export async function readEach(paths, encoding = "utf8") {
  if (paths.length === 0) return new Map();
  try {
    const { files } = await space.api.fileRead({ files: paths, encoding, ifPresent: true });
    return new Map(files.map((file) => [file.path, file]));
  } catch (error) {
    // That code is also given for one file that the disk refuses, and then the home still answers.
    if (error.code === "unavailable") await space.api.fileInfo("~");
    if (paths.length === 1) return new Map([[paths[0], { path: paths[0], error: error.message }]]);
    // One bad file fails a whole batch. Halving finds it in few calls.
    const middle = Math.ceil(paths.length / 2);
    const first = await readEach(paths.slice(0, middle), encoding);
    return new Map([...first, ...(await readEach(paths.slice(middle), encoding))]);
  }
}
