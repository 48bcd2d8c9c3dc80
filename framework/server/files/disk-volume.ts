import fs from "node:fs";
import path from "node:path";
import { statOf } from "../../compiler/disk.ts";
import { nameWithin } from "../../compiler/scan.ts";
import { FileError } from "../../home/errors.ts";
import { inGroups } from "../../home/files.ts";
import { pathOf } from "../../home/paths.ts";
import type { Bytes, Place, Stats, Volume } from "../../home/volume.ts";

const IS_WINDOWS = process.platform === "win32";
/** Windows gives these a meaning of their own: a device, a stream of another file, or the name without its end. */
const NOT_ON_WINDOWS = /[<>:"|?*]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** A home as plain files. No link is followed, so nothing outside it can be reached. */
export class DiskVolume implements Volume {
  readonly #roots: Record<Place[0], string>;
  /** Folders whose entries have changed since the last flush. */
  readonly #unflushed = new Set<string>();
  /** No `PQueue`, which cannot send its events while the test kit's page has replaced `CustomEvent`. */
  #lastTurn: Promise<unknown> = Promise.resolve();

  /** Both folders exist, on one file system. */
  constructor(home: string, drafts: string) {
    this.#roots = { home, drafts };
  }

  async stat(place: Place): Promise<Stats | undefined> {
    const stats = statOf(this.#locate(place));
    return (
      stats && { isDirectory: stats.isDirectory(), size: stats.isFile() ? stats.size : 0, modifiedMs: stats.mtimeMs }
    );
  }

  async entries(place: Place): Promise<[string, boolean][]> {
    return fs
      .readdirSync(this.#locate(place), { withFileTypes: true })
      .map((entry) => [entry.name, entry.isDirectory()]);
  }

  async read(place: Place): Promise<Bytes> {
    const location = this.#locate(place);
    if (!statOf(location)?.isFile()) throw notFollowed(place.slice(1));
    // Not a Buffer, whose `toJSON` would spell out every byte.
    const { buffer, byteOffset, length } = await fs.promises.readFile(location);
    return new Uint8Array(buffer, byteOffset, length);
  }

  async write(place: Place, bytes: Bytes, like?: Place): Promise<void> {
    const model = like && statOf(this.#locate(like));
    if (like && !model?.isFile()) throw notFollowed(like.slice(1));
    const location = this.#locate(place);
    const file = await fs.promises.open(location, "wx", model?.mode);
    try {
      await file.writeFile(bytes);
      await file.sync();
    } finally {
      await file.close();
    }
    this.#noteChangeIn(place);
  }

  async makeFolder(place: Place): Promise<void> {
    if (statOf(this.#locate(place))) return;
    if (place.length > 2) await this.makeFolder(place.slice(0, -1) as unknown as Place);
    fs.mkdirSync(this.#locate(place), { recursive: true });
    this.#noteChangeIn(place);
  }

  async move(from: Place, to: Place): Promise<void> {
    // A draft folder's own entries must be on the disk before it has a name in the home.
    if (statOf(this.#locate(from))?.isDirectory()) await this.flush();
    fs.renameSync(this.#locate(from), this.#locate(to));
    this.#noteChangeIn(from);
    this.#noteChangeIn(to);
  }

  async remove(place: Place): Promise<void> {
    await fs.promises.rm(this.#locate(place), { recursive: true, force: true });
    this.#noteChangeIn(place);
  }

  async flush(): Promise<void> {
    const folders = [...this.#unflushed];
    this.#unflushed.clear();
    await inGroups(folders, syncFolder);
  }

  exclusively<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.#lastTurn.then(work);
    this.#lastTurn = turn.catch(() => {});
    return turn.catch((error) => explain(error, this.#roots.home));
  }

  /** A loose draft is never needed after a crash. */
  #noteChangeIn([root, ...names]: Place): void {
    if (root === "home" || names.length > 2) this.#unflushed.add(path.join(this.#roots[root], ...names.slice(0, -1)));
  }

  #locate([root, ...names]: Place): string {
    let location = this.#roots[root];
    for (const [index, name] of names.entries()) {
      if (IS_WINDOWS && NOT_ON_WINDOWS.test(name))
        throw new FileError("invalid", `Windows does not allow the name "${name}".`);
      if (index > 0 && root === "home" && statOf(location)?.isSymbolicLink()) throw notFollowed(names.slice(0, index));
      location += path.sep + name;
    }
    return location;
  }
}

/** Windows cannot open a folder, and its file system's journal does the job. */
export async function syncFolder(folder: string): Promise<void> {
  if (IS_WINDOWS || !fs.existsSync(folder)) return;
  const handle = await fs.promises.open(folder, "r");
  await handle.sync().finally(() => handle.close());
}

function notFollowed(names: readonly string[]): FileError {
  return new FileError("invalid", `${pathOf(names)} is a link or a device, and those are never followed.`);
}

/** A system's own message would give away the folder's place. */
function explain(error: NodeJS.ErrnoException, home: string): never {
  if (!error.syscall) throw error;
  if (["ENOSPC", "EDQUOT", "EFBIG"].includes(error.code ?? ""))
    throw new FileError("no-space", "The disk is full. No file has been harmed.");
  const name = error.path && nameWithin(home, error.path);
  throw new FileError(
    "unavailable",
    `The server's disk refused ${name ? `~/${name}` : "that"} (${error.code} in ${error.syscall}).`,
  );
}
