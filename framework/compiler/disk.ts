// Every question that a scan asks of the disk. They can be noted, and asked again to learn whether a result still holds.
import fs from "node:fs";

/** A file may change again within one tick of its file system's clock, and keep its times. Some tick in seconds. */
const FINE_TICK_MS = 20;
const COARSE_TICK_MS = 2000;

type Stamp = number[];
const STAMP_PARTS = 4;

/** The answers that some work got, as plain data. */
export interface Observations {
  stats: [location: string, stamp: Stamp][];
  lists: [folder: string, entries: string][];
  realPaths: [location: string, real: string | null][];
}

interface Notes {
  stats: Map<string, fs.Stats | undefined>;
  lists: Map<string, fs.Dirent[]>;
  realPaths: Map<string, string | undefined>;
  hasFailure: boolean;
}

let notes: Notes | undefined;

function ask<T>(answers: Map<string, T> | undefined, location: string, question: (location: string) => T): T {
  if (answers?.has(location)) return answers.get(location) as T;
  try {
    const answer = question(location);
    answers?.set(location, answer);
    return answer;
  } catch (error) {
    if (notes) notes.hasFailure = true;
    throw error;
  }
}

function lstat(location: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(location, { throwIfNoEntry: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOTDIR") throw error;
    return undefined;
  }
}

/** What is at `location` itself, if anything is. */
export function statOf(location: string): fs.Stats | undefined {
  return ask(notes?.stats, location, lstat);
}

/** `undefined` where nothing is there, or a link leads nowhere. */
export function realPathOf(location: string): string | undefined {
  return ask(notes?.realPaths, location, () => (fs.existsSync(location) ? fs.realpathSync(location) : undefined));
}

/** What is at `location`, or at the end of a link there. */
export function targetOf(location: string): fs.Stats | undefined {
  const stats = statOf(location);
  if (!stats?.isSymbolicLink()) return stats;
  const real = realPathOf(location);
  return real === undefined ? undefined : statOf(real);
}

export function entriesOf(folder: string): fs.Dirent[] {
  return ask(notes?.lists, folder, () => fs.readdirSync(folder, { withFileTypes: true }));
}

/** Reads as much of a file as `buffer` holds, and gives that part of it. */
export function readInto(buffer: Buffer, location: string): Buffer {
  // The look comes before the read, so that a write between the two leaves a stamp out of date, and not a result.
  const size = Math.min(targetOf(location)?.size ?? 0, buffer.length);
  return ask(undefined, location, () => {
    const file = fs.openSync(location, "r");
    try {
      let length = fs.readSync(file, buffer);
      for (let more = length; more > 0 && length < size; length += more)
        more = fs.readSync(file, buffer.subarray(length));
      return buffer.subarray(0, length);
    } finally {
      fs.closeSync(file);
    }
  });
}

/** A folder's times say nothing that its entries do not. */
function stampOf(stats: fs.Stats | undefined): Stamp {
  if (!stats?.isFile()) return stats ? [stats.mode] : [];
  return [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs];
}

function describeEntries(entries: fs.Dirent[]): string {
  return entries.map((entry) => `${entry.name}/${+entry.isDirectory()}${+entry.isSymbolicLink()}`).join("/");
}

function mayHideChange(stats: fs.Stats, since: number): boolean {
  const tick = stats.ctimeMs % 10 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  return stats.isFile() && Math.max(stats.ctimeMs, stats.mtimeMs) + tick > since;
}

/** There are no `observations` where asking again could not be trusted to show a change. */
export function observe<T>(work: () => T): { result: T; observations?: Observations } {
  const began = Date.now();
  const own: Notes = { stats: new Map(), lists: new Map(), realPaths: new Map(), hasFailure: false };
  notes = own;
  try {
    const result = work();
    if (own.hasFailure || [...own.stats.values()].some((stats) => stats && mayHideChange(stats, began)))
      return { result };
    const observations: Observations = {
      stats: Array.from(own.stats, ([location, stats]) => [location, stampOf(stats)]),
      lists: Array.from(own.lists, ([folder, entries]) => [folder, describeEntries(entries)]),
      realPaths: Array.from(own.realPaths, ([location, real]) => [location, real ?? null]),
    };
    return { result, observations };
  } finally {
    notes = undefined;
  }
}

export function stillHold({ stats, lists, realPaths }: Observations): boolean {
  for (const row of stats) {
    const stamp = stampOf(lstat(row[0]));
    for (let part = 0; part < STAMP_PARTS; part++) if (stamp[part] !== row[1][part]) return false;
  }
  return (
    lists.every(([folder, entries]) => describeEntries(entriesOf(folder)) === entries) &&
    realPaths.every(([location, real]) => (realPathOf(location) ?? null) === real)
  );
}
