/**
 * Alpine disconnects its observer around each change of its own, and happy-dom walks the whole document for each
 * `disconnect` and `observe`. So a mount took the square of its size. This one only pauses until the next microtask.
 */
export function pausingObserver(Observer: typeof MutationObserver): typeof MutationObserver {
  return class extends Observer {
    #observed: { target: Node; options: string }[] = [];
    #isPaused = false;

    constructor(callback: MutationCallback) {
      super((records, observer) => {
        if (!this.#isPaused) callback(records, observer);
      });
    }

    override observe(target: Node, init?: MutationObserverInit): void {
      const options = JSON.stringify(init);
      const [first, second] = this.#observed;
      if (this.#isPaused && !second && first?.target === target && first.options === options) {
        super.takeRecords();
        this.#isPaused = false;
        return;
      }
      this.#endPause();
      super.observe(target, init);
      this.#observed.push({ target, options });
    }

    override disconnect(): void {
      this.#isPaused = true;
      void Promise.resolve().then(() => this.#endPause());
    }

    override takeRecords(): MutationRecord[] {
      const records = super.takeRecords();
      return this.#isPaused ? [] : records;
    }

    #endPause(): void {
      if (!this.#isPaused) return;
      super.disconnect();
      this.#observed = [];
      this.#isPaused = false;
    }
  };
}
