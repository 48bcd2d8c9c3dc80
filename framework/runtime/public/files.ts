// `space.api`: the forms that callers use, on the server's home or the browser's.
import { messageOf } from "../../core/diagnostic.ts";
import { FILES_SCRIPT } from "../../core/paths.ts";
import { FileError } from "../../home/errors.ts";
import { notFound } from "../../home/files.ts";
import { openHome } from "../../home/home.ts";
import { namesOf, pathOf } from "../../home/paths.ts";
import type { Changed } from "../../home/protocol.ts";
import { fromBytes } from "../files/encodings.ts";
import { normalized, toOperations } from "../files/operations.ts";
import { OpfsVolume } from "../files/opfs-volume.ts";
import { remoteHome } from "../files/remote-home.ts";
import { userSelfInfo } from "../files/self.ts";
import type { FileApi, FileChange, Read, Several } from "../files/types.ts";

type Fields = Record<string, unknown>;

const { base, services } = space.app;
const nameBrowserHome = async (): Promise<string> => base + ((await userSelfInfo()).storageKey ?? "");
const home = services.includes("files") ? remoteHome(base) : openHome(new OpfsVolume(nameBrowserHome));
const listeners = new Set<(paths: string[]) => void>();
const tabs = new BroadcastChannel(`seamwork:files:${base}`);
tabs.addEventListener("message", ({ data }) => tell(data));

function tell(paths: string[]): void {
  for (const listener of listeners) {
    Promise.resolve([...paths])
      .then(listener)
      .catch((error) => {
        space.report(
          { severity: "error", file: FILES_SCRIPT, message: `has a fileWatch listener that threw: ${error}` },
          error,
        );
      });
  }
}

let queue: Promise<unknown> = Promise.resolve();

/** Requests could overtake each other, and an older write would then win. */
function inTurn<T>(call: () => Promise<T>): Promise<T> {
  const result = queue.then(call);
  queue = result.catch(() => {});
  return result;
}

/** Every change of the home goes through this hook point. */
const changeFiles = space.extend(import.meta, "changeFiles", async (changes: FileChange[]): Promise<Changed[]> => {
  const converted = toOperations(changes);
  converted.catch(() => {});
  const changed = await inTurn(async () => home.change({ operations: await converted }));
  const vacated = changes.flatMap((change) => (change.operation === "move" ? change.fromPath : []));
  const paths = [...vacated, ...changed.map(({ path }) => path)];
  tabs.postMessage(paths);
  tell(paths);
  return changed;
});

/** The entries of a call that has one, as a string or as fields, or a list of them under `files`. */
function entriesOf(first: unknown, positional: Fields, key = "path"): { entries: Fields[]; isBatch: boolean } {
  const toFields = (entry: unknown): Fields =>
    typeof entry === "object" && entry !== null ? { ...entry } : { [key]: entry };
  const { files, ...shared } = { ...positional, ...toFields(first) } as Fields;
  if (files === undefined) return { entries: [shared], isBatch: false };
  return { entries: listOf(files).map((entry) => ({ ...shared, ...toFields(entry) })), isBatch: true };
}

function listOf(files: unknown): unknown[] {
  if (!Array.isArray(files)) throw new FileError("invalid", "Several files must be given as a list.");
  return files;
}

function answer<T>(files: T[], isBatch: boolean): unknown {
  return isBatch ? { count: files.length, files } : files[0];
}

async function change({ entries, isBatch }: ReturnType<typeof entriesOf>, fixed?: Fields): Promise<unknown> {
  return answer(
    await changeFiles(entries.map((entry) => normalized({ ...entry, ...fixed } as unknown as FileChange))),
    isBatch,
  );
}

async function fileRead(first: unknown, encoding?: unknown): Promise<unknown> {
  const { entries, isBatch } = entriesOf(first, { encoding });
  const paths = entries.map(({ path }) => pathOf(namesOf(path)));
  const found = await inTurn(() => home.read({ paths, ifPresent: entries.some(({ ifPresent }) => ifPresent) }));
  const byPath = new Map(found.map((file) => [file.path, file]));
  const files = paths.flatMap((path, index) => {
    const file = byPath.get(path);
    if (!file && !entries[index]?.ifPresent) throw notFound(namesOf(path));
    return file ? { path, content: fromBytes(path, file.bytes, entries[index]?.encoding), version: file.version } : [];
  });
  return answer(files, isBatch);
}

async function fileReadEach(paths: string[], encoding?: unknown): Promise<Map<string, unknown>> {
  if (listOf(paths).length === 0) return new Map();
  try {
    const { files } = (await fileRead({ files: paths, encoding, ifPresent: true })) as Several<Read>;
    return new Map(files.map((file) => [file.path, file]));
  } catch (error) {
    // That code is also given for one file that the disk refuses, and then the home still answers.
    if ((error as FileError).code === "unavailable") await home.info({ path: "~" });
    if (paths.length === 1) return new Map(paths.map((path) => [path, { path, error: messageOf(error) }]));
    // Halving finds a bad file in few calls, and splits what is too much for one.
    const middle = Math.ceil(paths.length / 2);
    const first = await fileReadEach(paths.slice(0, middle), encoding);
    return new Map([...first, ...(await fileReadEach(paths.slice(middle), encoding))]);
  }
}

async function fileList(first: unknown = "~", isRecursive?: unknown): Promise<unknown> {
  const { path = "~", recursive, endsWith = "" } = entriesOf(first, { recursive: isRecursive }).entries[0] ?? {};
  return inTurn(() =>
    home.list({ path: pathOf(namesOf(path)), recursive: Boolean(recursive), endsWith: String(endsWith) }),
  );
}

export default {
  fileRead,
  fileReadEach,
  fileList,
  fileInfo: async (first: unknown) =>
    inTurn(() => home.info({ path: pathOf(namesOf(entriesOf(first, {}).entries[0]?.path)) })),
  fileWrite: async (first: unknown, content?: unknown, encoding?: unknown) =>
    change(entriesOf(first, { content, encoding })),
  fileCopy: async (first: unknown, toPath?: unknown) =>
    change(entriesOf(first, { toPath }, "fromPath"), { operation: "copy" }),
  fileMove: async (first: unknown, toPath?: unknown) =>
    change(entriesOf(first, { toPath }, "fromPath"), { operation: "move" }),
  fileDelete: async (first: unknown) => change(entriesOf(first, {}), { operation: "delete" }),
  fileChange: async (changes: unknown) => change(entriesOf({ files: listOf(changes) }, {})),

  async fileWatch(listener: (paths: string[]) => void) {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  },
  userSelfInfo,
} as FileApi;
