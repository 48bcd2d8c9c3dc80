import { refusal } from "./errors.js";
import { MAX_SPAN, parsePosition, parseSize } from "./layout.js";
import { listNames } from "./stored/files.js";
import { placesOf } from "./stored/formats.js";
import { widgetsFolder } from "./stored/paths.js";
import { editSpace } from "./stored/transact.js";

const MAPS = { position: "positions", size: "sizes" };

function assertMove({ id, position, size }, widgetIds) {
  if (!widgetIds.has(id)) throw refusal("not-found", `There is no widget ${JSON.stringify(id)}.`);
  if (position === undefined && size === undefined)
    throw refusal("invalid", `The entry for "${id}" needs a "position" or a "size".`);
  if (position !== undefined && !(typeof position === "string" && parsePosition(position)))
    throw refusal("invalid", `The position of "${id}" must be a text such as "-5,0".`);
  const { w, h } = parseSize(size) ?? {};
  if (size !== undefined && !(typeof size === "string" && w <= MAX_SPAN && h <= MAX_SPAN))
    throw refusal("invalid", `The size of "${id}" must be a text such as "5x7", up to ${MAX_SPAN}x${MAX_SPAN}.`);
}

/**
 * A move is `{id, position, size}`. With `was`, the entries as the caller saw them, it does not overwrite one that has
 * changed since: it is refused or, if it `isOptional`, left out.
 */
export async function saveMoves({ spaceId, moves }) {
  if (!Array.isArray(moves)) throw refusal("invalid", "arrangeWidgets takes a list of {id, position, size}.");
  const widgetIds = new Set(await listNames(widgetsFolder(spaceId), ".yaml"));
  const wanted = moves.filter((move) => !move?.isOptional || widgetIds.has(move.id));
  for (const move of wanted) assertMove(move ?? {}, widgetIds);

  await editSpace(spaceId, (draft) => {
    const places = placesOf(draft.data);
    for (const move of wanted) {
      for (const [field, key] of Object.entries(MAPS)) {
        const stored = places[key].get(move.id);
        if (move[field] === undefined || move[field] === stored) continue;
        if (!move.was || move.was[field] === stored) draft.setEntry(key, move.id, move[field]);
        else if (!move.isOptional) throw refusal("stale", `The ${field} of "${move.id}" was changed elsewhere.`);
      }
    }
  });
}

// Not for dragging: the board waits for that save, and a hook that used `space.current` would wait for the board.
export const arrangeWidgets = space.extend(import.meta, "arrangeWidgets", saveMoves);
