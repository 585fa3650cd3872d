import type { Cvar } from '../../runtime/index.ts';
import { IterableWeakMap } from '../../support/index.ts';

interface Gate {
  min: number;
  max: number;
  refresh(): void;
  remove(): void;
}

export interface Gates<Target> {
  /** Lets the flag be true only while the cvar is from `min` to `max`. */
  tag<Tagged extends Target>(this: void, target: Tagged, min: number, max?: number): Tagged;
  dispose(this: void): void;
}

/**
 * Puts a cvar in series with a flag of each tagged object: it is on when the game and the cvar both want it on.
 * PixiJS rebuilds its draw list when such a flag moves, so it is written on changes and not for each frame.
 */
export function createGates<Key extends string, Target extends Record<Key, boolean>>(
  level: Cvar<number>,
  key: Key,
  onChange?: (target: Target) => void,
): Gates<Target> {
  const gates = new IterableWeakMap<Target, Gate>();
  let disposed = false;

  function install(target: Target): Gate {
    const isField = Object.hasOwn(target, key);
    let wanted: boolean = target[key];
    let actual = wanted;
    function write(value: boolean): void {
      if (value === actual) return;
      actual = value;
      if (!isField) Reflect.set(Object.getPrototypeOf(target) as object, key, value, target);
      onChange?.(target);
    }
    const gate: Gate = {
      min: 0,
      max: Infinity,
      refresh: () => write(wanted && level.value >= gate.min && level.value <= gate.max),
      remove() {
        write(wanted);
        if (isField) Object.defineProperty(target, key, { value: wanted, writable: true });
        else delete target[key];
      },
    };
    Object.defineProperty(target, key, {
      configurable: true,
      get: () => actual,
      set(value: boolean) {
        wanted = value;
        gate.refresh();
      },
    });
    return gate;
  }

  const unsubscribe = level.subscribe(() => gates.forEach((gate) => gate.refresh()));
  return {
    tag(target, min, max = Infinity) {
      if (disposed) return target;
      Object.assign(gates.get(target) ?? gates.set(target, install(target)), { min, max }).refresh();
      return target;
    },
    dispose() {
      disposed = true;
      unsubscribe();
      gates.forEach((gate) => gate.remove());
    },
  };
}
