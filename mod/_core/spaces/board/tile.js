import { describeThrown } from "../errors.js";
import { Run } from "./run.js";

const MARKUP = `
  <div class="grid-stack-item-content spaces-tile-frame" role="group">
    <div class="spaces-tile-header">
      <h2>
        <button class="spaces-tile-grip" type="button" aria-describedby="spaces-keys">
          <x-icon name="drag_indicator"></x-icon><span></span>
        </button>
      </h2>
      <button class="space-topbar-button spaces-tile-remove" type="button"><x-icon name="close"></x-icon></button>
    </div>
    <p class="spaces-error" role="alert" hidden></p>
    <div class="spaces-tile-body"></div>
  </div>`;

/** A widget's frame, with its output and its errors. */
export class Tile {
  element = Object.assign(document.createElement("div"), { className: "grid-stack-item spaces-tile" });
  widget;
  run;
  cleanupError;
  #spaceId;
  #parts = {};
  #isDestroyed = false;

  constructor(spaceId, id, onRemove) {
    this.#spaceId = spaceId;
    this.element.dataset.widgetId = id;
    this.element.innerHTML = MARKUP;
    for (const part of ["frame", "grip", "remove", "body"])
      this.#parts[part] = this.element.querySelector(`.spaces-tile-${part}`);
    this.#parts.error = this.element.querySelector(".spaces-error");
    this.#parts.remove.addEventListener("click", () => onRemove(this.widget));
  }

  /** Runs the widget only if its code has changed. */
  show(widget) {
    const previous = this.widget;
    if (widget === previous) return;
    this.widget = widget;
    const { frame, grip, remove } = this.#parts;
    frame.ariaLabel = widget.name;
    grip.lastElementChild.textContent = widget.name;
    remove.ariaLabel = `Remove ${widget.name}`;
    if (widget.source !== previous?.source || widget.error !== previous?.error) this.start();
  }

  start() {
    this.cleanupError = undefined;
    this.run?.stop();
    // A parent of its own, so that an earlier run which is still going cannot draw over this one.
    const body = Object.assign(document.createElement("div"), { className: "spaces-tile-body", tabIndex: 0 });
    this.#parts.body.replaceWith(body);
    this.#parts.body = body;
    this.run = new Run(this.widget, body, {
      spaceId: this.#spaceId,
      onCleanupError: (thrown) => this.#cleanupFailed(thrown),
    });
    this.#showErrors();
    this.run.ended.then(() => this.#showErrors());
  }

  destroy() {
    this.#isDestroyed = true;
    this.run?.stop();
  }

  #cleanupFailed(thrown) {
    const message = `has a cleanup that threw ${describeThrown(thrown)}`;
    this.cleanupError = `The previous run of ${this.widget.path} ${message}`;
    if (this.#isDestroyed) space.report({ severity: "error", file: this.widget.path, message }, thrown);
    else this.#showErrors();
  }

  #showErrors() {
    const text = [this.run?.error, this.cleanupError].filter(Boolean).join("\n");
    Object.assign(this.#parts.error, { textContent: text, hidden: !text, tabIndex: 0 });
  }
}
