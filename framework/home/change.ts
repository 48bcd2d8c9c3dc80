import { FileError } from "./errors.ts";
import { assertFewEnough, assertSmallEnough, Budget, inGroups, notFound, readFile, versionOf } from "./files.ts";
import { namesOf, pathOf } from "./paths.ts";
import type { Changed, Operation } from "./protocol.ts";
import type { Bytes, Place, Stats, Volume } from "./volume.ts";

interface Step {
  /** Not there for an operation that `ifPresent` has made idle. */
  changed?: Changed;
  /** The folder that has to be there. */
  folder?: string[];
  commit?(): Promise<void>;
}

/**
 * One call's operations. All are checked, and all new content is written as drafts, before anything in the
 * home is touched. So a refusal or a full disk changes nothing, and a crash leaves no file half written.
 */
export class Change {
  readonly #volume: Volume;
  readonly #draftFolder: Place = ["drafts", crypto.randomUUID()];
  readonly #budget = new Budget();
  #drafts = 0;

  constructor(volume: Volume) {
    this.#volume = volume;
  }

  async apply(operations: Operation[]): Promise<Changed[]> {
    assertFewEnough(operations);
    assertApart(operations);
    try {
      const steps = await inGroups(operations, (operation) => this.#prepare(operation));
      // Folders take room too, so all are made before any file changes.
      for (const { folder } of steps) if (folder) await this.#volume.makeFolder(["home", ...folder]);
      await this.#commit(steps);
      return steps.flatMap(({ changed }) => changed ?? []);
    } finally {
      // What this leaves is removed when the home is next opened.
      if (this.#drafts > 0) await this.#volume.remove(this.#draftFolder).catch(() => {});
    }
  }

  async #commit(steps: Step[]): Promise<void> {
    let hasBegun = false;
    try {
      for (const { commit } of steps) {
        await commit?.();
        hasBegun ||= commit !== undefined;
      }
      await this.#volume.flush();
    } catch (error) {
      if (!hasBegun) throw error;
      const { code, name } = error as { code?: unknown; name: string };
      const cause = typeof code === "string" ? code : name;
      throw new FileError("unconfirmed", `The disk failed part-way (${cause}). Some of the change may have been made.`);
    }
  }

  async #prepare(operation: Operation): Promise<Step> {
    const volume = this.#volume;
    const names = namesOf(operation.path);
    const place: Place = ["home", ...names];
    const stats = await volume.stat(place);
    if (!stats && operation.ifPresent) return {};
    await this.#assertVersion(names, stats, operation.version);

    if ("bytes" in operation) return this.#prepareWrite(operation, names, stats);
    if (operation.type === "folder") {
      await this.#assertFolders(names);
      return { changed: { path: pathOf(names, true) }, folder: names };
    }
    if (!stats) throw notFound(names);
    if (!("toPath" in operation))
      return { changed: { path: pathOf(names, stats.isDirectory) }, commit: () => volume.remove(place) };

    const toNames = namesOf(operation.toPath);
    await this.#assertFolders(toNames.slice(0, -1));
    if (await volume.stat(["home", ...toNames])) throw new FileError("exists", `${pathOf(toNames)} exists already.`);
    const source =
      operation.type === "copy" ? await this.#copy(names, stats.isDirectory, await this.#newDraft()) : place;
    return { changed: { path: pathOf(toNames, stats.isDirectory) }, ...this.#moveIn(source, toNames) };
  }

  async #prepareWrite(
    { type, bytes }: Operation & { bytes: Bytes },
    names: string[],
    stats: Stats | undefined,
  ): Promise<Step> {
    const path = pathOf(names);
    if (stats?.isDirectory) throw new FileError("invalid", `${path}/ is a folder, and not a file.`);
    if (!stats) await this.#assertFolders(names.slice(0, -1));
    this.#budget.spend(path, bytes.length);

    let whole = bytes;
    if (stats && type !== "replace") {
      assertSmallEnough(path, stats.size + bytes.length);
      const old = await readFile(this.#volume, names, stats);
      whole = new Uint8Array(await new Blob(type === "append" ? [old, bytes] : [bytes, old]).arrayBuffer());
    }
    const draft = await this.#newDraft();
    await this.#volume.write(draft, whole, stats && ["home", ...names]);
    return { changed: { path, version: await versionOf(whole) }, ...this.#moveIn(draft, names) };
  }

  async #assertVersion(names: string[], stats: Stats | undefined, expected: string | null | undefined): Promise<void> {
    if (expected === undefined || (expected === null && !stats)) return;
    if (expected !== null && stats && (await versionOf(await readFile(this.#volume, names, stats))) === expected)
      return;
    const what = expected === null ? "exists already" : `has been ${stats ? "changed" : "deleted"} since it was read`;
    throw new FileError("stale", `${pathOf(names)} ${what}, so this change is stale. Read it again.`);
  }

  /** That these are folders or not there, from the lowest up. */
  async #assertFolders(names: string[]): Promise<void> {
    if (names.length === 0) return;
    const stats = await this.#volume.stat(["home", ...names]);
    if (!stats) await this.#assertFolders(names.slice(0, -1));
    else if (!stats.isDirectory) throw new FileError("invalid", `${pathOf(names)} is a file, and not a folder.`);
  }

  async #newDraft(): Promise<Place> {
    const draft: Place = [...this.#draftFolder, String(this.#drafts++)];
    await this.#volume.makeFolder(this.#draftFolder);
    return draft;
  }

  async #copy(names: string[], isDirectory: boolean, draft: Place): Promise<Place> {
    const volume = this.#volume;
    const place: Place = ["home", ...names];
    if (isDirectory) {
      await volume.makeFolder(draft);
      for (const [name, isInnerDirectory] of await volume.entries(place))
        await this.#copy([...names, name], isInnerDirectory, [...draft, name]);
    } else await volume.write(draft, await readFile(volume, names, await volume.stat(place)), place);
    return draft;
  }

  #moveIn(from: Place, names: string[]): Step {
    return { folder: names.slice(0, -1), commit: () => this.#volume.move(from, ["home", ...names]) };
  }
}

/** Each operation is judged by itself, which holds only if no two change one path, or a path and what lies in it. */
function assertApart(operations: Operation[]): void {
  const changed = new Set<string>();
  const folders = new Set<string>();
  for (const operation of operations) {
    const paths = [
      ...(operation.type === "copy" ? [] : [operation.path]),
      ...("toPath" in operation ? [operation.toPath] : []),
    ];
    for (const names of paths.map(namesOf)) {
      const isFolder = operation.type === "folder";
      if (names.length === 0 && !isFolder)
        throw new FileError("invalid", "The home itself cannot be replaced, moved or deleted.");
      const path = pathOf(names);
      const above = names.map((_, count) => pathOf(names.slice(0, count)));
      const clash =
        [...above, path].find((each) => changed.has(each)) ?? (!isFolder && folders.has(path) ? path : undefined);
      if (clash)
        throw new FileError("invalid", `One call cannot change ${clash} twice, or both it and what lies in it.`);
      (isFolder ? folders : changed).add(path);
      for (const each of above) folders.add(each);
    }
  }
}
