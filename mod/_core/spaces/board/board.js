import { showToast } from "/mod/_core/visual/chrome/toast.js";
import { describeWidgets, faultsOfPlaces, layOut } from "../layout.js";
import { seenSources } from "../seen.js";
import { isName, spaceFolder, spacePath, touches } from "../stored/paths.js";
import { readSpace } from "../stored/read-space.js";
import { Arrangement } from "./arrangement.js";
import { Grid } from "./grid.js";
import { Tile } from "./tile.js";

const RUN_PATIENCE_MS = 5000;

/** Keeps the screen like one space's files. Every change, this page's too, arrives by way of those. */
export class Board {
  /** What the view shows. `space` is there while the space is open. */
  state = Alpine.reactive({ space: undefined, problem: "", isEmpty: false, announcement: "" });
  #grid;
  #onRemove;
  #tiles = new Map();
  #widgets = [];
  #layout;
  #arrangement;
  #watching;
  #queue;
  #isRefreshQueued = false;
  #unsavedGestures = 0;
  #isDestroyed = false;

  constructor(id, element, onRemove) {
    this.id = id;
    this.#onRemove = onRemove;
    this.#grid = new Grid(element, {
      onArrange: (boxes) => this.#save(boxes),
      announce: (announcement) => Object.assign(this.state, { announcement }),
    });
    const onChange = (paths) => isName(id) && touches(paths, spaceFolder(id)) && this.refresh();
    // If watching fails, so does the first read, which says why.
    this.#watching = space.api.fileWatch(onChange).catch(() => {});
    this.#queue = this.#watching;
    this.refresh();
  }

  refresh() {
    if (!this.#isRefreshQueued) this.#queue = this.#queue.then(() => this.#read());
    this.#isRefreshQueued = true;
    return this.settled();
  }

  /** Resolves when the changes that are known now are on screen. */
  async settled() {
    do await this.#queue;
    while (this.#unsavedGestures > 0);
  }

  listWidgets() {
    const widgets = this.#widgets.map((widget) => ({ ...widget, error: this.runOf(widget.id).error }));
    return describeWidgets(widgets, this.#layout);
  }

  runOf(id) {
    return this.#tiles.get(id)?.run;
  }

  /** How a widget that has just been saved runs. If saving it changed no code, it is run again. */
  async outcomeOf(id, source, earlierRun) {
    const isShown = () => this.#tiles.get(id)?.widget.source === source;
    await this.settled();
    if (!isShown()) await this.refresh();
    if (!isShown()) return undefined;

    const tile = this.#tiles.get(id);
    if (tile.run === earlierRun) tile.start();
    const { run } = tile;
    await Promise.race([run.ended, new Promise((resolve) => setTimeout(resolve, RUN_PATIENCE_MS))]);
    const { cleanupError } = tile;
    return { status: run.status, ...(run.error && { error: run.error }), ...(cleanupError && { cleanupError }) };
  }

  destroy() {
    this.#isDestroyed = true;
    this.#watching.then((stop) => stop?.());
    for (const tile of this.#tiles.values()) tile.destroy();
    this.#tiles.clear();
    this.#grid.destroy();
  }

  async #read() {
    this.#isRefreshQueued = false;
    try {
      const stored = await readSpace(this.id, this.#widgets);
      // No tile is moved from under the person's hand. The space is read again once that is saved.
      if (this.#isDestroyed || this.#unsavedGestures > 0) return;
      Object.assign(this.state, { space: stored.summary, problem: stored.summary.error ?? "" });
      this.#show(stored);
      for (const message of faultsOfPlaces(stored))
        space.report({ severity: "warning", file: spacePath(this.id), message });
    } catch (error) {
      this.state.problem = error.message;
      if (error.code !== "not-found" || this.#isDestroyed || this.#unsavedGestures > 0) return;
      this.state.space = undefined;
      this.#show({ widgets: [], places: {} });
    }
  }

  #show(stored) {
    const { widgets, places, summary } = stored;
    const ids = new Set(widgets.map(({ id }) => id));
    for (const [id, tile] of this.#tiles) {
      if (ids.has(id)) continue;
      tile.destroy();
      this.#tiles.delete(id);
    }
    for (const id of ids) if (!this.#tiles.has(id)) this.#tiles.set(id, new Tile(this.id, id, this.#onRemove));

    this.#widgets = widgets;
    this.#layout = layOut(stored, this.#layout);
    this.#arrangement = new Arrangement(this.id, places, this.#layout);
    this.#grid.show(this.#layout, (id) => this.#tiles.get(id).element);
    this.#grid.lock(Boolean(summary?.error));
    this.state.isEmpty = Boolean(summary) && widgets.length === 0;
    // Last, so that a renderer finds its parent in the page and can measure it.
    for (const widget of widgets) {
      if (!seenSources.has(widget.path)) seenSources.set(widget.path, widget.source);
      this.#tiles.get(widget.id).show(widget);
    }
  }

  #save(boxes) {
    this.#unsavedGestures++;
    this.#queue = this.#queue.then(async () => {
      try {
        await this.#arrangement.save(await boxes);
      } catch (error) {
        showToast(`The layout was not saved. ${error.message}`, { tone: "error", durationMs: 0 });
      }
      if (--this.#unsavedGestures === 0) await this.#read();
    });
  }
}
