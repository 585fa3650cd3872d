// Hooks are plain functions on prototypes: a Proxy would allocate on every call. They are never taken off, since
// another tool may have wrapped them in turn.
import { patchMethod } from '../../core/kernel/support/index.ts';

export type Gl = WebGL2RenderingContext;
export type Method = (this: unknown, ...args: unknown[]) => unknown;
type Observer = (this: never, ...args: never[]) => void;
type Observers = Record<string, Observer>;

/** The prototype of a global class, where this browser has it. */
export const prototypeOf = (name: string): object | undefined =>
  (globalThis as unknown as Record<string, { prototype: object } | undefined>)[name]?.prototype;

export const webGlPrototypes = (): (object | undefined)[] =>
  ['WebGLRenderingContext', 'WebGL2RenderingContext'].map(prototypeOf);

/** Patches a method, if this browser has it. */
export function wrap(target: object | undefined, name: string, wrapper: (original: Method) => Method): void {
  const methods = target as Record<string, Method> | undefined;
  if (typeof methods?.[name] === 'function') patchMethod(methods, name, wrapper);
}

function wrapEach(target: object | undefined, observers: Observers, join: typeof withArguments): void {
  for (const [name, observer] of Object.entries(observers)) {
    wrap(target, name, (original) => join(original, observer as Method));
  }
}

// Passing `args` on whole lets the engine do without the array.
const withArguments = (original: Method, observer: Method): Method =>
  function (...args) {
    const result = original.apply(this, args);
    try {
      observer.apply(this, args);
    } catch {
      // A figure that is off is better than a game that stops.
    }
    return result;
  };

const withResult = (original: Method, observer: Method): Method =>
  function (...args) {
    const result = original.apply(this, args);
    try {
      if (result) observer.call(this, result, ...args);
    } catch {
      // As above.
    }
    return result;
  };

/** Calls each observer after the method of its name, with the same `this` and arguments. */
export const observe = (target: object | undefined, observers: Observers): void =>
  wrapEach(target, observers, withArguments);

/** As `observe`, for rare calls that return something: the result comes before the arguments. */
export const observeResults = (target: object | undefined, observers: Observers): void =>
  wrapEach(target, observers, withResult);

/** The same observer for several methods. */
export const each = (names: string, observer: Observer): Observers =>
  Object.fromEntries(names.split(' ').map((name) => [name, observer]));
