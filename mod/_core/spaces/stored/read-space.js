import { refusal } from "../errors.js";
import { listNames } from "./files.js";
import { toSpace, toWidget } from "./formats.js";
import { isName, spacePath, widgetPath, widgetsFolder } from "./paths.js";

export function noSuchSpace(id) {
  return refusal("not-found", `There is no space "${id}": ${spacePath(id)} does not exist.`);
}

/** A whole space, in one list and one read. Those of the `known` widgets that have not changed are not parsed again. */
export async function readSpace(id, known = []) {
  const widgetIds = await listNames(widgetsFolder(id), ".yaml");
  const files = await space.api.fileReadEach([spacePath(id), ...widgetIds.map((widgetId) => widgetPath(id, widgetId))]);
  if (!files.has(spacePath(id))) throw noSuchSpace(id);

  const { summary, places } = toSpace(id, files.get(spacePath(id)));
  const knownById = new Map(known.map((widget) => [widget.id, widget]));
  const widgets = [...new Set([...places.order, ...widgetIds])].flatMap((widgetId) => {
    const file = isName(widgetId) && files.get(widgetPath(id, widgetId));
    if (!file) return [];
    const earlier = knownById.get(widgetId);
    return file.version && earlier?.version === file.version ? earlier : toWidget(widgetId, file);
  });
  return { summary, places, widgets };
}
