import { messageOf } from "../../core/diagnostic.ts";
import { FileError } from "../../home/errors.ts";
import type { Bytes, Place, Stats, Volume } from "../../home/volume.ts";

/** The number is the format's version. */
const FOLDER = "seamwork-1";

type Folder = FileSystemDirectoryHandle;
type MovableFile = FileSystemFileHandle & { move(folder: Folder, name: string): Promise<void> };

/** A home in the browser's origin-private file system. Each base of an origin, and each person, has their own. */
export class OpfsVolume implements Volume {
  readonly #askName: () => Promise<string>;
  #name = "";
  /** Good for as long as the lock is held, and nothing is removed. */
  readonly #folders = new Map<string, Promise<Folder | undefined>>();
  #isTidy = false;

  constructor(askName: () => Promise<string>) {
    this.#askName = askName;
  }

  async stat(place: Place): Promise<Stats | undefined> {
    const file = await this.#file(place).then((handle) => handle?.getFile());
    if (file) return { isDirectory: false, size: file.size, modifiedMs: file.lastModified };
    // A browser keeps no time for a folder.
    return (await this.#folder(place)) && { isDirectory: true, size: 0, modifiedMs: 0 };
  }

  async entries(place: Place): Promise<[string, boolean][]> {
    const entries: [string, boolean][] = [];
    for await (const [name, handle] of (await this.#folder(place)) as Folder) {
      entries.push([name, handle.kind === "directory"]);
      if (handle.kind === "directory") this.#folders.set([...place, name].join("/"), Promise.resolve(handle));
    }
    return entries;
  }

  async read(place: Place): Promise<Bytes> {
    const file = await ((await this.#file(place)) as MovableFile).getFile();
    return new Uint8Array(await file.arrayBuffer());
  }

  async write(place: Place, bytes: Bytes): Promise<void> {
    const stream = await ((await this.#file(place, true)) as MovableFile).createWritable();
    await stream.write(bytes);
    await stream.close();
  }

  async makeFolder(place: Place): Promise<void> {
    await this.#folder(place, true);
  }

  /** Browsers move only files. If a folder's move is cut short, each of its files is at one end or the other. */
  async move(from: Place, to: Place): Promise<void> {
    const file = await this.#file(from);
    if (file) return file.move((await this.#folder(to.slice(0, -1))) as Folder, to.at(-1) as string);
    await this.makeFolder(to);
    for (const [name] of await this.entries(from)) await this.move([...from, name], [...to, name]);
    await this.remove(from);
  }

  async remove(place: Place): Promise<void> {
    await (await this.#folder(place.slice(0, -1)))
      ?.removeEntry(place.at(-1) as string, { recursive: true })
      .catch(ifAbsent);
    this.#folders.clear();
  }

  async flush(): Promise<void> {
    // Without this the browser may evict the files when its disk runs low. It may ask the person, so nothing waits.
    navigator.storage.persist().catch(() => {});
  }

  async exclusively<T>(work: () => Promise<T>): Promise<T> {
    if (!navigator.storage?.getDirectory) {
      throw new FileError(
        "unavailable",
        'This page has nowhere to keep files. It needs HTTPS, or the service "files".',
      );
    }
    this.#name ||= encodeURIComponent(await this.#askName());
    return navigator.locks.request(`${FOLDER}/${this.#name}`, async () => {
      try {
        // Another tab may have changed anything.
        this.#folders.clear();
        if (!this.#isTidy) await this.#tidy();
        return await work();
      } catch (error) {
        throw explain(error);
      }
    });
  }

  async #tidy(): Promise<void> {
    await this.makeFolder(["home"]);
    await this.remove(["drafts"]);
    this.#isTidy = true;
  }

  async #file(names: readonly string[], create = false): Promise<MovableFile | undefined> {
    const folder = await this.#folder(names.slice(0, -1));
    return folder?.getFileHandle(names.at(-1) as string, { create }).catch(ifAbsent) as Promise<
      MovableFile | undefined
    >;
  }

  async #folder(names: readonly string[], create = false): Promise<Folder | undefined> {
    const key = names.join("/");
    const known = await this.#folders.get(key);
    if (known) return known;
    const found =
      names.length === 0
        ? this.#root()
        : this.#folder(names.slice(0, -1), create).then((above) =>
            above?.getDirectoryHandle(names.at(-1) as string, { create }).catch(ifAbsent),
          );
    this.#folders.set(key, found);
    return found;
  }

  async #root(): Promise<Folder> {
    const all = await (await navigator.storage.getDirectory()).getDirectoryHandle(FOLDER, { create: true });
    return all.getDirectoryHandle(this.#name, { create: true });
  }
}

function ifAbsent(error: DOMException): undefined {
  if (error.name !== "NotFoundError" && error.name !== "TypeMismatchError") throw error;
  return undefined;
}

function explain(error: unknown): FileError {
  if (error instanceof FileError) return error;
  if ((error as DOMException).name === "QuotaExceededError")
    return new FileError("no-space", "The browser's storage is full. No file has been harmed.");
  return new FileError("unavailable", `The browser's storage refused that: ${messageOf(error)}`);
}
