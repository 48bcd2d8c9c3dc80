// Makes each change of the home a step, within the change's own call.
import { changesDone, describe, entriesFor, isWrite } from "./draft.js";
import { folderOf, isWithin, newId, ORDER, recordWrite } from "./format.js";
import { warn } from "./notices.js";
import { pruneSoon } from "./prune.js";
import { noteGap, retryUnrecorded } from "./unrecorded.js";

const MAX_CALL_FILES = 20_000;

/** The steps whose calls have not ended, by call. */
const underway = new Map();

/** It must not wait for anything, or calls could overtake each other. */
export function beginStep(call) {
  if (call.skip || call.error != null) return;
  const [entries] = call.args;
  const changes = describe(entries);
  if (changes.length === 0) return;

  const step = { id: newId(), record: { undoes: entries[0].undoes, changes }, entries, later: [] };
  step.isMade = new Promise((resolve) => {
    step.setMade = resolve;
  });
  const all = [...entriesFor(step.id, step.record, entries), ...entries];
  if (all.length > MAX_CALL_FILES) step.hindrance = "It names too many files.";
  else call.args[0] = all;
  for (const earlier of underway.values()) earlier.later.push(step);
  underway.set(call, step);
}

export async function endStep(call) {
  const step = underway.get(call);
  if (!step) return;
  step.setMade(call.error == null);
  const isTheirs = ({ path, toPath = path }) => toPath !== ORDER && !isWithin(toPath, folderOf(step.id));
  try {
    call.args[0] = call.args[0].filter(isTheirs);
    if (call.skipped) return;
    if (call.error == null) {
      call.result = call.result.filter(isTheirs);
      await (step.hindrance ? noteGap(step, call.result, step.hindrance) : amend(step, call.result));
    } else if (!step.hindrance) await retryUnrecorded(step, call);
    pruneSoon();
  } finally {
    underway.delete(call);
  }
}

/** Two rare things are known only afterwards: what `ifPresent` has passed over, and the version of a large write. */
async function amend(step, result) {
  const { id, record } = step;
  const done = changesDone(step, result);
  const lacksContent = (change) => isWrite(change) && change.offset === undefined;
  if (done.length === record.changes.length && !done.some(lacksContent)) return;

  const versions = new Map(result.map(({ path, version }) => [path, version]));
  const changes = done.map((each) => (lacksContent(each) ? { ...each, version: versions.get(each.path) } : each));
  const entry =
    changes.length > 0 ? recordWrite(id, { ...record, changes }) : { operation: "delete", path: folderOf(id) };
  await space.api.fileChange([entry]).catch((error) => warn(`could not finish the step ${id}: ${error.message}`));
}
