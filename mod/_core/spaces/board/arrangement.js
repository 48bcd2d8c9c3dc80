import { saveMoves } from "../arrange.js";
import { placeOf } from "../layout.js";

/** A layout as it was put on screen, with the entries that it came from. Saves what the person makes of it. */
export class Arrangement {
  #spaceId;
  #origin;
  #shown;
  #stored;

  constructor(spaceId, { positions, sizes }, { boxes, origin }) {
    this.#spaceId = spaceId;
    this.#origin = origin;
    this.#shown = new Map(boxes.map((box) => [box.id, placeOf(box, origin)]));
    this.#stored = new Map(boxes.map(({ id }) => [id, { position: positions.get(id), size: sizes.get(id) }]));
  }

  async save(boxes) {
    const moves = boxes.flatMap((box) => this.#movesOf(box));
    if (moves.every((move) => move.isOptional)) return;
    await saveMoves({ spaceId: this.#spaceId, moves });
    // The next key press may be saved before the space has been read again.
    for (const { id, was, isOptional, ...place } of moves) {
      Object.assign(this.#shown.get(id), place);
      Object.assign(this.#stored.get(id), place);
    }
  }

  #movesOf(box) {
    const { id } = box;
    const { position, size } = placeOf(box, this.#origin);
    const shown = this.#shown.get(id);
    const was = { ...this.#stored.get(id) };
    const moves = size === shown.size ? [] : [{ id, was, size }];
    if (position !== shown.position) moves.push({ id, was, position });
    // A tile that is not where its entry says is pinned where it shows, or this move could make it jump.
    else if (position !== was.position) moves.push({ id, was, position, isOptional: true });
    return moves;
  }
}
