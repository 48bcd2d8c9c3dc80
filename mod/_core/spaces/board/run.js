import { describeThrown } from "../errors.js";
import { compileRenderer } from "../renderer.js";

/** One run of a widget's renderer, from its start to its cleanup. */
export class Run {
  #controller = new AbortController();
  #cleanup;
  #onCleanupError;
  /** `running`, `rendered` or `failed` */
  status = "running";
  error;

  constructor(widget, parent, { spaceId, onCleanupError }) {
    this.#onCleanupError = onCleanupError;
    /** Resolves when the renderer has ended, in whatever way. */
    this.ended = this.#start(widget, parent, spaceId);
  }

  stop() {
    this.#controller.abort();
    this.#cleanUp();
  }

  async #start({ id, path, source, error }, parent, spaceId) {
    const { signal } = this.#controller;
    let renderer;
    try {
      if (error) throw new Error(error);
      renderer = compileRenderer(source, `The renderer in ${path}`);
      this.#cleanup = await renderer(parent, space, { id, spaceId, signal });
      this.status = "rendered";
    } catch (thrown) {
      this.status = "failed";
      this.error = renderer ? `The renderer in ${path} threw ${describeThrown(thrown)}` : thrown.message;
    }
    // A renderer that ends after it was stopped still has to be cleaned up after.
    if (signal.aborted) this.#cleanUp();
  }

  async #cleanUp() {
    const cleanup = this.#cleanup;
    this.#cleanup = undefined;
    try {
      if (typeof cleanup === "function") await cleanup();
    } catch (thrown) {
      this.#onCleanupError(thrown);
    }
  }
}
