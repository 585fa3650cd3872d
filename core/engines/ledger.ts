/** Notes on an engine's objects. It can be walked, yet keeps alive nothing that the game has dropped. */
export class Ledger<Key extends object, Note> {
  readonly #notes = new WeakMap<Key, Note>();
  readonly #keys = new Set<WeakRef<Key>>();
  readonly #collected = new FinalizationRegistry<WeakRef<Key>>((reference) => this.#keys.delete(reference));

  get(key: Key): Note | undefined {
    return this.#notes.get(key);
  }

  set(key: Key, note: Note): Note {
    if (!this.#notes.has(key)) {
      const reference = new WeakRef(key);
      this.#keys.add(reference);
      this.#collected.register(key, reference);
    }
    this.#notes.set(key, note);
    return note;
  }

  forEach(visit: (note: Note, key: Key) => void): void {
    for (const reference of this.#keys) {
      const key = reference.deref();
      if (key) visit(this.#notes.get(key)!, key);
    }
  }
}
