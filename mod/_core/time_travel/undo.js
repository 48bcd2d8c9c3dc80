// An undo is planned first, so that the person can be asked. Its entries name the versions that the plan has seen.
import { areEqual, bytesAfter, bytesAt } from "./contents.js";
import { bare, isWithin } from "./format.js";
import { pathsUnder, readBytes, unlessMissing } from "./shelf.js";

const exists = async (path) => Boolean(await space.api.fileInfo(path).catch(unlessMissing));
const isFolder = ({ path }) => path.endsWith("/");

/** The files of a step that are `path` or lie in it, or all of them. */
export function filesWithin(step, path = "~") {
  if (typeof path !== "string") throw new TypeError('"path" must be a path such as "~/notes.md".');
  return step.files.filter((file) => isWithin(file.path, path) || isWithin(file.fromPath ?? file.path, path));
}

/** Gives the `entries` for `fileChange`, and the paths that have been `changedSince` and would lose that change. */
export async function planUndo(step, files) {
  const plan = { entries: [], changedSince: [] };
  const index = indexFiles(files);
  const single = [];
  let whole;
  for (const file of files) {
    if (file.change === whole?.change && isWithin(file.path, whole.path)) continue;
    if (file.kind === "moved") await planMoveBack(plan, file);
    else if (!isFolder(file)) single.push(file);
    else if (await planFolder(plan, step, file, index)) whole = file;
  }

  const current = await readBytes(single.map(({ path }) => path));
  for (const file of single) await planFile(plan, step, file, current.get(file.path));
  return plan;
}

/** The files of each change, by path, and the paths at or below which the undo may put something. */
function indexFiles(files) {
  const byChange = new Map(files.map(({ change }) => [change, new Map()]));
  const receiving = new Set();
  for (const file of files) {
    byChange.get(file.change).set(file.path, file);
    if (file.kind === "folder") continue;
    const names = bare(file.fromPath ?? file.path).split("/");
    for (; names.length > 0; names.pop()) receiving.add(names.join("/"));
  }
  return { byChange, receiving };
}

export async function applyUndo(step, { entries }) {
  if (entries.length === 0) return { paths: [] };
  const { files } = await space.api.fileChange(entries.map((entry) => ({ ...entry, undoes: step.id })));
  return { paths: files.map(({ path }) => path) };
}

async function planMoveBack(plan, { path, fromPath }) {
  const [isThere, isTaken] = [await exists(path), await exists(fromPath)];
  if (!isThere || isTaken) {
    const why = isThere ? `${fromPath} exists again` : "it is no longer there";
    throw new Error(`${path} cannot be moved back, since ${why}. Undo the later step first.`);
  }
  plan.entries.push({ operation: "move", fromPath: path, toPath: fromPath });
}

/** Says whether that has dealt with all that the folder holds too. */
async function planFolder(plan, step, { path, kind, before, change }, { byChange, receiving }) {
  const isThere = await exists(path);
  if (kind === "deleted") {
    if (isThere) return false;
    plan.entries.push({ operation: "copy", fromPath: before, toPath: path });
    return true;
  }
  if (!isThere) return true;

  const inside = await pathsUnder(path);
  if (kind === "folder") {
    // It may have been there before the step, so nothing in it is taken away.
    if (inside.length === 0 && !receiving.has(bare(path))) plan.entries.push({ operation: "delete", path });
    return true;
  }
  const copied = byChange.get(change);
  for (const [each, now] of await readBytes(inside.filter((inner) => !inner.endsWith("/")))) {
    if (!copied.has(each) || !(await isAsLeft(step, copied.get(each), now))) plan.changedSince.push(each);
  }
  plan.entries.push({ operation: "delete", path });
  return true;
}

async function planFile(plan, step, file, now) {
  const { path, before } = file;
  if (now?.error) throw new Error(`${path} cannot be restored: ${now.error}`);
  if (!now) {
    if (!before) return;
    if (file.kind !== "deleted") plan.changedSince.push(path);
    plan.entries.push({ operation: "copy", fromPath: before, toPath: path });
    return;
  }

  const content = before && (await bytesAt(before));
  if (content && areEqual(content, now.content)) return;
  if (!(await isAsLeft(step, file, now))) plan.changedSince.push(path);
  plan.entries.push({ path, version: now.version, ...(content ? { content } : { operation: "delete" }) });
}

/** What cannot be shown to be as the step left it counts as changed. */
async function isAsLeft(step, file, now) {
  if (file.kind === "deleted" || now.error) return false;
  if (file.change.version) return file.change.version === now.version;
  const after = await bytesAfter(step, file).catch(() => undefined);
  return after !== undefined && areEqual(after, now.content);
}
