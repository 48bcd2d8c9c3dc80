import { completeTyped } from "./address.js";
import { fitted, moved, resized } from "./geometry.js";
import { attachFrame, desk, frameOf, frontWindow, goBy, goTo, raiseWindow, removeWindow } from "./windows.js";

const KEY_STEP = 24;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The listeners of a handle, which applies `change(box, dx, dy)` for a drag or an arrow key. */
function handle(win, change) {
  let start;
  return {
    "@pointerdown"({ button, currentTarget, pointerId, clientX, clientY }) {
      if (button !== 0) return;
      currentTarget.setPointerCapture(pointerId);
      start = { box: win.box, clientX, clientY };
      desk.isDragging = true;
    },
    "@pointermove"({ clientX, clientY }) {
      if (start) win.box = change(start.box, clientX - start.clientX, clientY - start.clientY);
    },
    "@lostpointercapture"() {
      start = undefined;
      desk.isDragging = false;
    },
    "@keydown"(event) {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      win.box = change(win.box, arrow[0] * KEY_STEP, arrow[1] * KEY_STEP);
    },
  };
}

Alpine.data("webBrowsingWindow", (win) => ({
  problem: "",
  mover: handle(win, moved),
  resizer: handle(win, resized),

  attach: (holder) => attachFrame(win, holder),
  raise: () => raiseWindow(win),
  step: (by) => win.trail.has(by) && goBy(win, by),
  reload: () => frameOf(win).load(),

  get isCovered() {
    return desk.isDragging || frontWindow()?.id !== win.id;
  },

  get placement() {
    const { x, y, width, height } = win.box;
    return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px`, zIndex: win.layer };
  },

  fit() {
    win.box = fitted(win.box);
  },

  go(field) {
    try {
      goTo(win, completeTyped(field.value));
      field.value = win.trail.current;
      this.problem = "";
    } catch (error) {
      this.problem = error.message;
    }
  },

  close() {
    removeWindow(win);
    const next = frontWindow();
    document
      .querySelector(next ? `[data-browser-id="${next.id}"] .browser-title` : "main")
      ?.focus({ preventScroll: true });
  },
}));
