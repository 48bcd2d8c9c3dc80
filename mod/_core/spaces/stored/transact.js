import { Draft } from "./draft.js";
import { SPACE_SCHEMA } from "./formats.js";
import { spacePath } from "./paths.js";
import { noSuchSpace } from "./read-space.js";

const MAX_ATTEMPTS = 30;
const PAUSE_STEP_MS = 20;

let queue = Promise.resolve();

/**
 * `plan` reads, and gives the list for one `fileChange`. If another tab has written meanwhile it runs again, which
 * merges the two edits. This page's own edits take turns, and `onSaved` runs before the next one's.
 */
export function transact(plan, onSaved) {
  const result = queue.then(() => attempt(plan, 1)).then(onSaved);
  queue = result.catch(() => {});
  return result;
}

async function attempt(plan, number) {
  const changes = await plan();
  try {
    if (changes.length > 0) await space.api.fileChange(changes);
  } catch (error) {
    if (error.code !== "stale" || number === MAX_ATTEMPTS) throw error;
    // By chance, so that two busy tabs fall out of step.
    await new Promise((resolve) => setTimeout(resolve, Math.random() * number * PAUSE_STEP_MS));
    await attempt(plan, number + 1);
  }
}

/** Calls `edit` with a draft of `space.yaml`, once for each attempt. */
export function editSpace(id, edit) {
  return transact(async () => {
    const file = (await space.api.fileReadEach([spacePath(id)])).get(spacePath(id));
    if (!file) throw noSuchSpace(id);
    const draft = new Draft(file, SPACE_SCHEMA);
    edit(draft);
    return draft.changes();
  });
}
