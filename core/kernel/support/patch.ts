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

/** Runs an animation frame callback, or returns false to have it tried again in the next animation frame. */
export type Attempt = (now: number) => boolean;

/**
 * Lets `gate` hold back each callback that is given to `requestAnimationFrame`, as a slower display would. None is ever
 * dropped, and the page can still cancel it. Returns how to stop.
 */
export function gateAnimationFrames(gate: (callback: FrameRequestCallback) => Attempt | undefined): () => void {
  if (!('requestAnimationFrame' in globalThis)) return () => {};
  /** The request that now stands for one that was held back, by the handle that the page has. */
  const postponed = new Map<number, number>();
  let isStopped = false;

  function forget(handle: number): void {
    postponed.delete(handle);
    if (isStopped && !postponed.size) releaseCancel();
  }

  const releaseCancel = intercept(globalThis, 'cancelAnimationFrame', (cancel, handle) => {
    cancel(postponed.get(handle) ?? handle);
    forget(handle);
  });
  const releaseRequest = intercept(globalThis, 'requestAnimationFrame', (request, callback) => {
    const attempt = typeof callback === 'function' && gate(callback);
    if (!attempt) return request(callback);
    const handle = request(function retry(now) {
      forget(handle);
      if (isStopped) callback(now);
      else if (!attempt(now)) postponed.set(handle, request(retry));
    });
    return handle;
  });
  return () => {
    isStopped = true;
    releaseRequest();
    if (!postponed.size) releaseCancel();
  };
}
