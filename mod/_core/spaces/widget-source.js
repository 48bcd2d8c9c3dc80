// Reading and patching a widget's source.
import { applyEdits, numberLines, usesLineNumbers } from "./patch.js";
import { compileRenderer } from "./renderer.js";
import { seenSources } from "./seen.js";
import { Draft } from "./stored/draft.js";
import { sourceOf, WIDGET_SCHEMA } from "./stored/formats.js";
import { widgetPath } from "./stored/paths.js";
import { transact } from "./stored/transact.js";
import { readBoth, saveAndRun, staleSource } from "./widget-files.js";

export async function readWidget(spaceId, id) {
  const { file } = await readBoth(spaceId, id, { mustExist: true });
  const source = sourceOf(new Draft(file, WIDGET_SCHEMA).data.renderer);
  seenSources.set(file.path, source);
  return numberLines(source);
}

export const patchWidget = space.extend(import.meta, async function patchWidget({ spaceId, id, edits }) {
  const path = widgetPath(spaceId, id);
  const seen = seenSources.get(path);
  let stored;
  let patched;
  async function plan() {
    const { file } = await readBoth(spaceId, id, { mustExist: true });
    const draft = new Draft(file, WIDGET_SCHEMA);
    stored = sourceOf(draft.data.renderer);
    if (usesLineNumbers(edits) && stored !== seen) throw staleSource(path);
    patched = sourceOf(applyEdits(stored, edits));
    compileRenderer(patched, `Nothing was changed: with this patch the renderer of "${id}"`);
    if (patched !== stored) draft.set("renderer", `${patched}\n`);
    return draft.changes();
  }
  return saveAndRun(spaceId, id, async () => {
    // A `find` may succeed on a source that this page has not seen, and the result is then unseen too.
    await transact(plan, () => seenSources.get(path) === stored && seenSources.set(path, patched));
    return patched;
  });
});
