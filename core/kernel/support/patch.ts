// Putting our own code round the methods of a browser or an engine.

type Method = (...args: never[]) => unknown;

/** Replaces a method by what `wrap` makes of it. Returns how to put it back, unless someone has wrapped it in turn. */
export function patchMethod<Key extends string, Target extends Record<Key, Method>>(
  target: Target,
  key: Key,
  wrap: (original: Target[Key]) => (this: Target, ...args: Parameters<Target[Key]>) => unknown,
): () => void {
  const original = target[key];
  const wasOwn = Object.hasOwn(target, key);
  const wrapper = wrap(original);
  // Some libraries tell overloads and versions apart by these.
  Object.defineProperties(wrapper, { name: { value: original.name }, length: { value: original.length } });
  Reflect.set(target, key, wrapper);
  return () => {
    if (target[key] !== (wrapper as unknown)) return;
    if (wasOwn) target[key] = original;
    else delete target[key];
  };
}

/** Routes one object's calls of a method through `around`. Returns how to stop. */
export function intercept<Key extends string, Target extends Record<Key, Method>>(
  target: Target,
  key: Key,
  around: (original: Target[Key], ...args: Parameters<Target[Key]>) => unknown,
): () => void {
  let active = true;
  const restore = patchMethod(target, key, (original) => {
    const bound = original.bind(target) as Target[Key];
    return (...args) => (active ? around(bound, ...args) : bound(...args));
  });
  return () => {
    active = false;
    restore();
  };
}
