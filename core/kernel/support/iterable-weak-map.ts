/** A map that can be walked, yet keeps alive no key that everyone else has dropped. */
export class IterableWeakMap<Key extends object, Value> {
  readonly #values = new WeakMap<Key, Value>();
  readonly #keys = new Set<WeakRef<Key>>();
  readonly #collected = new FinalizationRegistry<WeakRef<Key>>((reference) => this.#keys.delete(reference));

  has(key: Key): boolean {
    return this.#values.has(key);
  }

  get(key: Key): Value | undefined {
    return this.#values.get(key);
  }

  /** Returns the value. */
  set(key: Key, value: Value): Value {
    if (!this.#values.has(key)) {
      const reference = new WeakRef(key);
      this.#keys.add(reference);
      this.#collected.register(key, reference);
    }
    this.#values.set(key, value);
    return value;
  }

  keys(): Key[] {
    return [...this.#keys].flatMap((reference) => reference.deref() ?? []);
  }

  forEach(visit: (value: Value, key: Key) => void): void {
    for (const key of this.keys()) visit(this.#values.get(key)!, key);
  }
}
