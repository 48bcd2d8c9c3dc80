interface Bounds<T> {
  count: number;
  characters: number;
  /** Such a value stays, whatever the bounds say. */
  isInUse(value: T): boolean;
}

/** Forgets the values that were set longest ago, once there are too many or they are too large together. */
export class BoundedMap<T> {
  readonly #bounds: Bounds<T>;
  readonly #items = new Map<string, { value: T; characters: number }>();
  #characters = 0;

  constructor(bounds: Bounds<T>) {
    this.#bounds = bounds;
  }

  get(key: string): T | undefined {
    return this.#items.get(key)?.value;
  }

  values(): T[] {
    return Array.from(this.#items.values(), ({ value }) => value);
  }

  /** Set a value again when it has grown. */
  set(key: string, value: T): void {
    this.#delete(key);
    const characters = key.length + JSON.stringify(value).length;
    this.#items.set(key, { value, characters });
    this.#characters += characters;
    for (const [oldKey, old] of this.#items) {
      if (this.#items.size <= this.#bounds.count && this.#characters <= this.#bounds.characters) return;
      if (oldKey !== key && !this.#bounds.isInUse(old.value)) this.#delete(oldKey);
    }
  }

  #delete(key: string): void {
    this.#characters -= this.#items.get(key)?.characters ?? 0;
    this.#items.delete(key);
  }
}
