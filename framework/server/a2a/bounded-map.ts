import { LRUCache } from "lru-cache";

const LIMITS = { count: 1000, characters: 32_000_000 };

/** Keeps every value that is in use. Of the others it forgets those set longest ago, once they are too many or too large. */
export class BoundedMap<T extends object> {
  readonly #isInUse: (value: T) => boolean;
  readonly #inUse = new Map<string, T>();
  readonly #resting: LRUCache<string, T>;

  constructor(isInUse: (value: T) => boolean, { count, characters } = LIMITS) {
    this.#isInUse = isInUse;
    this.#resting = new LRUCache({
      max: count,
      maxSize: characters,
      // The cache would not take a larger one at all.
      sizeCalculation: (value, key) => Math.min(key.length + JSON.stringify(value).length, characters),
    });
  }

  get(key: string): T | undefined {
    return this.#inUse.get(key) ?? this.#resting.peek(key);
  }

  values(): T[] {
    return [...this.#inUse.values(), ...this.#resting.values()];
  }

  /** Set a value again when its use begins or ends. */
  set(key: string, value: T): void {
    this.#inUse.delete(key);
    this.#resting.delete(key);
    (this.#isInUse(value) ? this.#inUse : this.#resting).set(key, value);
  }
}
