// What reading and changing share.
import { FileError } from "./errors.ts";
import { pathOf } from "./paths.ts";
import { MAX_CALL_BYTES, MAX_CALL_FILES, MAX_FILE_BYTES } from "./protocol.ts";
import type { Bytes, Stats, Volume } from "./volume.ts";

/** Enough to keep a disk busy, and far below any limit on open files. */
const AT_ONCE = 16;

export function notFound(names: readonly string[]): FileError {
  return new FileError("not-found", `${pathOf(names)}: File not found.`);
}

/** It depends on the content alone, so it also shows an edit that was made outside the app. */
export async function versionOf(bytes: Bytes): Promise<string> {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, 16).toHex();
}

export function assertFewEnough({ length }: unknown[]): void {
  if (length > MAX_CALL_FILES) throw new FileError("too-large", `One call may name at most ${MAX_CALL_FILES} files.`);
}

export function assertSmallEnough(path: string, size: number): void {
  if (size > MAX_FILE_BYTES)
    throw new FileError("too-large", `${path} is larger than a file may be, ${MAX_FILE_BYTES / 2 ** 20} MB.`);
}

/** Counts the bytes that one call carries. */
export class Budget {
  #spent = 0;

  spend(path: string, size: number): void {
    assertSmallEnough(path, size);
    this.#spent += size;
    if (this.#spent > MAX_CALL_BYTES)
      throw new FileError("too-large", `One call may carry at most ${MAX_CALL_BYTES / 2 ** 20} MB.`);
  }
}

export function readFile(
  volume: Volume,
  names: readonly string[],
  stats: Stats | undefined,
  budget = new Budget(),
): Promise<Bytes> {
  if (!stats) throw notFound(names);
  if (stats.isDirectory) throw new FileError("invalid", `${pathOf(names, true)} is a folder, and not a file.`);
  budget.spend(pathOf(names), stats.size);
  return volume.read(["home", ...names]);
}

/** As `map`, a few at a time. It fails only when nothing is running any more, so that the caller can tidy up. */
export async function inGroups<T, R>(items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (let start = 0; start < items.length; start += AT_ONCE) {
    for (const outcome of await Promise.allSettled(items.slice(start, start + AT_ONCE).map(work))) {
      if (outcome.status === "rejected") throw outcome.reason;
      results.push(outcome.value);
    }
  }
  return results;
}
