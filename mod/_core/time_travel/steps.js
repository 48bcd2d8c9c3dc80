// Reads steps, and spells each out file by file.
import { afterPath, bare, beforePath, folderOf, HISTORY, ID, parseRecord, recordPath, timeOf } from "./format.js";
import { pathsUnder, readBytes, stepIds } from "./shelf.js";

/** As in `~/.history/<id>/before-0`. */
const COPY_DEPTH = 4;

/** The paths under the history's folder, by the copy, record or step's folder that each is or lies in. */
function byCopy(paths) {
  const kept = new Map();
  for (const path of paths) {
    const copy = path.split("/", COPY_DEPTH).join("/");
    if (!kept.has(copy)) kept.set(copy, []);
    kept.get(copy).push(path);
  }
  return kept;
}

/**
 * A file of a step is `{path, kind, change}`. `before` and `after` are the paths of its copies in the history,
 * where it has them. A deleted or copied folder gives itself and then all that it held.
 */
function filesOf(id, change, kept) {
  const { operation, path, fromPath } = change;
  if (operation === "move") return [{ path, fromPath, kind: "moved", change }];
  if (operation === "folder") return [{ path, kind: "folder", change }];

  const before = beforePath(id, change);
  if (operation !== "delete" && operation !== "copy") {
    return [kept.has(before) ? { path, kind: "changed", change, before } : { path, kind: "created", change }];
  }
  const [kind, side, copy] =
    operation === "copy" ? ["created", "after", afterPath(id, change)] : ["deleted", "before", before];
  const copies = kept.get(copy) ?? [copy];
  return copies.map((each) => ({ path: bare(path) + each.slice(copy.length), kind, change, [side]: each }));
}

function toStep(id, file, kept) {
  const step = { id, at: timeOf(id) };
  try {
    if (!file?.content) throw new Error(file?.error ?? "it is missing");
    const { changes, undoes, notRecorded } = parseRecord(file.content);
    const files = changes.flatMap((change) => filesOf(id, change, kept));
    if (!notRecorded) return { ...step, files, undoes };
    // With no copy to go by, a write may have made its file or changed it.
    const vague = files.map((each) => (each.kind === "created" && !each.after ? { ...each, kind: "changed" } : each));
    return { ...step, files: vague, problem: `This change was not recorded. ${notRecorded}` };
  } catch (error) {
    const message = `cannot be read, so its step cannot be undone: ${error.message}.`;
    space.report({ severity: "warning", file: recordPath(id), message });
    return { ...step, files: [], problem: `${recordPath(id)} ${message}` };
  }
}

/** Newest first. */
export async function readSteps() {
  const ids = await stepIds();
  const records = await readBytes(ids.map(recordPath));
  const kept = byCopy(await pathsUnder(HISTORY));
  // A step may have been dropped while this was reading.
  const present = ids.filter((id) => kept.has(folderOf(id)));
  return present.map((id) => toStep(id, records.get(recordPath(id)), kept)).reverse();
}

export async function readStep(id) {
  const isId = typeof id === "string" && id.match(ID)?.[0] === id;
  const kept = isId ? await pathsUnder(folderOf(id)) : [];
  if (kept.length === 0) throw new Error(`History has no step ${JSON.stringify(id)}. Take an id from list().`);
  const step = toStep(id, (await readBytes([recordPath(id)])).get(recordPath(id)), byCopy(kept));
  if (step.problem) throw new Error(step.problem);
  return step;
}
