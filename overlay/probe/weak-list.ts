/** Objects that can be walked, without keeping them alive. */
export interface WeakList<T extends object> {
  /** Returns whether it is new. */
  add(item: T): boolean;
  items(): T[];
}

export function createWeakList<T extends object>(): WeakList<T> {
  const known = new WeakSet<T>();
  const references = new Set<WeakRef<T>>();
  const collected = new FinalizationRegistry<WeakRef<T>>((reference) => references.delete(reference));
  return {
    add(item) {
      if (known.has(item)) return false;
      const reference = new WeakRef(item);
      known.add(item);
      references.add(reference);
      collected.register(item, reference);
      return true;
    },
    items: () => [...references].flatMap((reference) => reference.deref() ?? []),
  };
}
