// Saving, removing and listing widgets.
import { refusal } from "./errors.js";
import { describeWidgets, layOut, MAX_SPAN, sizeOf } from "./layout.js";
import { compileRenderer } from "./renderer.js";
import { seenSources } from "./seen.js";
import { openBoard } from "./shown.js";
import { Draft } from "./stored/draft.js";
import { placesOf, SPACE_SCHEMA, sourceOf, toSpace, WIDGET_SCHEMA } from "./stored/formats.js";
import { assertNewId, findTwin } from "./stored/ids.js";
import { widgetPath } from "./stored/paths.js";
import { readSpace } from "./stored/read-space.js";
import { transact } from "./stored/transact.js";
import { readBoth, saveAndRun, staleSource } from "./widget-files.js";

function assertFields({ spaceId: _spaceId, id: _id, name, cols, rows, renderer, ...others }) {
  const unknown = Object.keys(others).find((key) => others[key] !== undefined);
  if (unknown) {
    const advice = "Give id, name, cols, rows and renderer, and move a widget with arrangeWidgets.";
    throw refusal("invalid", `A widget has no field "${unknown}". ${advice}`);
  }
  if (name !== undefined && typeof name !== "string") throw refusal("invalid", 'A widget\'s "name" must be a text.');
  for (const [key, span] of Object.entries({ cols, rows })) {
    if (span !== undefined && !(Number.isInteger(span) && span >= 1 && span <= MAX_SPAN))
      throw refusal("invalid", `"${key}" must be a whole number from 1 to ${MAX_SPAN}.`);
  }
  if (!["undefined", "string", "function"].includes(typeof renderer))
    throw refusal("invalid", 'A "renderer" must be a function, or the source of one.');
}

function newWidget(path, id, { order }) {
  assertNewId(id);
  const twin = findTwin(order, id) ?? id;
  if (twin !== id) throw refusal("exists", `The id "${id}" differs from "${twin}" only in letter case.`);
  const draft = Draft.ofNewFile(path, WIDGET_SCHEMA);
  draft.set("id", id);
  return draft;
}

/** What is left out stays as it is. */
export const upsertWidget = space.extend(import.meta, async function upsertWidget(request) {
  assertFields(request);
  const { spaceId, id, name, cols, rows, renderer } = request;
  const path = widgetPath(spaceId, id);
  const given = renderer === undefined ? undefined : sourceOf(String(renderer));
  if (given !== undefined) compileRenderer(given, `Nothing was saved: the renderer of "${id}"`);

  let source;
  async function plan() {
    const { spaceFile, file } = await readBoth(spaceId, id, { mustExist: false });
    const spaceDraft = new Draft(spaceFile, SPACE_SCHEMA);
    const places = placesOf(spaceDraft.data);
    const draft = file ? new Draft(file, WIDGET_SCHEMA) : newWidget(path, id, places);
    const stored = sourceOf(draft.data.renderer);
    source = given ?? stored;
    if (!source) throw refusal("invalid", `The widget "${id}" needs a "renderer".`);
    if (file && source !== stored && (seenSources.get(path) ?? stored) !== stored) throw staleSource(path);

    if (name !== undefined || !file) draft.set("name", name ?? id);
    if (cols || rows || !file) {
      const { w, h } = sizeOf(places.sizes.get(id), draft.data);
      draft.set("cols", cols ?? w);
      draft.set("rows", rows ?? h);
      if (!places.order.includes(id)) spaceDraft.append("layout_order", id);
      spaceDraft.setEntry("sizes", id, `${cols ?? w}x${rows ?? h}`);
    }
    if (source !== stored) draft.set("renderer", `${source}\n`);
    return [...draft.changes(), ...spaceDraft.changes()];
  }
  return saveAndRun(spaceId, id, async () => {
    await transact(plan, () => given && seenSources.set(path, given));
    return source;
  });
});

export const removeWidget = space.extend(import.meta, async function removeWidget({ spaceId, id }) {
  await transact(async () => {
    const { spaceFile, file } = await readBoth(spaceId, id, { mustExist: true });
    const deletion = { operation: "delete", path: file.path, version: file.version };
    // An entry without a widget is harmless, so a space.yaml that cannot be edited is no obstacle.
    if (toSpace(spaceId, spaceFile).summary.error) return [deletion];
    const draft = new Draft(spaceFile, SPACE_SCHEMA);
    for (const key of ["layout_order", "sizes", "positions"]) draft.remove(key, id);
    return [deletion, ...draft.changes()];
  });
  await openBoard()?.settled();
  seenSources.delete(widgetPath(spaceId, id));
  return { id };
});

export async function listWidgets(spaceId) {
  await openBoard()?.settled();
  if (openBoard()?.id === spaceId) return openBoard().listWidgets();
  const stored = await readSpace(spaceId);
  return describeWidgets(stored.widgets, layOut(stored));
}
