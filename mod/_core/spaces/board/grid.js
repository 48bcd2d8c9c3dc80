// All use of gridstack.
import { GridStack } from "gridstack";
import "gridstack/dist/gridstack.min.css";
import { COLUMNS, MAX_SPAN } from "../layout.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** Where view.css stacks the tiles, and there is nothing to arrange. */
const narrowScreen = matchMedia("(width < 640px)");

export class Grid {
  #stack;
  #onArrange;
  #announce;
  #listening = new AbortController();
  #isLocked = false;
  #endGesture;

  /** `onArrange` is called as a person starts to move or resize, with a promise of the boxes that result. */
  constructor(element, { onArrange, announce }) {
    this.#onArrange = onArrange;
    this.#announce = announce;
    this.#stack = GridStack.init(
      {
        column: COLUMNS,
        cellHeight: 56,
        margin: 6,
        mode: "float",
        animate: false,
        handle: ".spaces-tile-grip",
        alwaysShowResizeHandle: true,
      },
      element,
    );
    this.#stack.on("dragstart resizestart", () => this.#startGesture());
    this.#stack.on("dragstop resizestop", () => this.#endGesture?.());
    const { signal } = this.#listening;
    element.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    narrowScreen.addEventListener("change", () => this.lock(this.#isLocked), { signal });
  }

  /** Adds, moves and removes tiles in one batch. */
  show({ boxes, columns }, elementOf) {
    this.#stack.column(columns, "none");
    this.#stack.load(boxes.map((box) => ({ ...box, maxW: MAX_SPAN, maxH: MAX_SPAN, el: elementOf(box.id) })));
  }

  lock(isLocked) {
    this.#isLocked = isLocked;
    this.#stack.setStatic(isLocked || narrowScreen.matches);
  }

  destroy() {
    this.#endGesture?.([]);
    this.#listening.abort();
    this.#stack.destroy(false);
  }

  #boxes() {
    return this.#stack.engine.nodes.map(({ id, x, y, w, h }) => ({ id, x, y, w, h }));
  }

  #startGesture() {
    this.#endGesture?.();
    const { promise, resolve } = Promise.withResolvers();
    this.#endGesture = (boxes = this.#boxes()) => resolve(boxes);
    this.#onArrange(promise);
  }

  #onKey(event) {
    const { target, key, shiftKey } = event;
    const isOurs = Object.hasOwn(ARROWS, key) && target.matches(".spaces-tile-grip");
    if (!isOurs || event.altKey || event.ctrlKey || event.metaKey || this.#stack.opts.staticGrid) return;
    event.preventDefault();

    const tile = target.closest(".spaces-tile");
    const node = tile.gridstackNode;
    const [right, down] = ARROWS[key];
    const { x, y, w, h } = node;
    const wanted = shiftKey ? { x, y, w: w + right, h: h + down } : { x: x + right, y: y + down, w, h };
    const fits = wanted.x >= 0 && wanted.y >= 0 && wanted.x + wanted.w <= this.#stack.getColumn();
    if (!fits || wanted.w < 1 || wanted.h < 1) return;

    this.#stack.update(tile, wanted);
    // gridstack keeps the tiles in reading order, and some browsers drop the focus of an element that is moved.
    target.focus();
    target.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.#announce(`Column ${node.x + 1}, row ${node.y + 1}, ${node.w} wide, ${node.h} high`);
    this.#onArrange(Promise.resolve(this.#boxes()));
  }
}
