// A call that history may have spoilt is made again without it.
import { blobOf, changesDone } from "./draft.js";
import { folderOf, isWithin, orderWrite, recordPath, recordWrite } from "./format.js";
import { announce, namesIn } from "./notices.js";
import { makeRoom } from "./prune.js";

/** History's own entries cannot cause any other. */
const SUSPECT_CODES = ["invalid", "too-large", "no-space", "unavailable"];

let retries = Promise.resolve();

/** Second tries keep the order of the first ones. */
export function retryUnrecorded(step, call) {
  if (!SUSPECT_CODES.includes(call.error.code)) return undefined;
  const retrying = retries.then(() => retry(step, call));
  retries = retrying.catch(() => {});
  return retrying;
}

async function retry(step, call) {
  if (await mayBeDone(step)) return;
  const [entries] = call.args;
  const reason = call.error.message.replace(" No file has been harmed.", "");

  await tryAlone(step, call);
  if (call.error?.code === "no-space") {
    const bytes = entries.reduce((sum, entry) => sum + blobOf(entry).size, 0);
    if (await makeRoom(bytes).catch(() => false)) await tryAlone(step, call);
  }
  if (call.error == null) await noteGap(step, call.result, reason);
}

/** An append must not happen twice. The record goes ahead of the caller's entries, so without it none is done. */
async function mayBeDone({ id }) {
  return Boolean(await space.api.fileInfo(recordPath(id)).catch(() => undefined));
}

async function tryAlone(step, call) {
  // The list may grow meanwhile. Once a later change of the same files is made, this one would overwrite it.
  for (const later of step.later) if (overlap(step, later) && (await later.isMade)) return;
  try {
    call.result = await call.original(call.args[0]);
    call.error = null;
  } catch (error) {
    call.error = error;
  }
}

function overlap(one, other) {
  const pathsOf = ({ record }) => record.changes.flatMap(({ path, fromPath = path }) => [path, fromPath]);
  const own = pathsOf(one);
  return pathsOf(other).some((path) => own.some((each) => isWithin(path, each) || isWithin(each, path)));
}

export async function noteGap(step, result, reason) {
  const { id } = step;
  const record = { ...step.record, changes: changesDone(step, result) };
  if (record.changes.length === 0) return;
  announce(`The change to ${namesIn(record.changes)} has been made, but not recorded, and cannot be undone. ${reason}`);
  // So that the list shows the gap. On a full disk even this may fail, and the person has been told.
  await space.api
    .fileDelete({ path: folderOf(id), ifPresent: true })
    .then(() => space.api.fileChange([orderWrite(id), recordWrite(id, { ...record, notRecorded: reason })]))
    .catch(() => {});
}
