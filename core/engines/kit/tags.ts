import type { Cvar } from '../../kernel/runtime/index.ts';
import { IterableWeakMap } from '../../kernel/support/index.ts';
import type { Undo } from './adapter.ts';

/** Keeps the target on only while the cvar is from `min` to `max`. Returns the target. */
export type Tag<Target> = <Tagged extends Target>(this: void, target: Tagged, min: number, max?: number) => Tagged;

export interface Tags<Target> {
  tag: Tag<Target>;
  /** Whether anything is tagged. */
  hasAny(this: void): boolean;
  dispose: Undo;
}

interface Range {
  min: number;
  max: number;
  switchOn?: Undo;
}

/** The tag of an adapter that is not scaling. */
export const untagged = <Tagged>(target: Tagged): Tagged => target;

/** Calls `switchOff` for each tagged object as the cvar leaves its range, and undoes that as it comes back. */
export function createTags<Target extends object>(
  level: Cvar<number>,
  switchOff: (target: Target) => Undo,
): Tags<Target> {
  const ranges = new IterableWeakMap<Target, Range>();
  let isDisposed = false;

  function refresh(range: Range, target: Target): void {
    if (!isDisposed && (level.value < range.min || level.value > range.max)) {
      range.switchOn ??= switchOff(target);
    } else {
      range.switchOn?.();
      range.switchOn = undefined;
    }
  }

  const unsubscribe = level.subscribe(() => ranges.forEach(refresh));
  return {
    tag(target, min, max = Infinity) {
      refresh(ranges.set(target, { ...ranges.get(target), min, max }), target);
      return target;
    },
    hasAny: () => ranges.keys().length > 0,
    dispose() {
      isDisposed = true;
      unsubscribe();
      ranges.forEach(refresh);
    },
  };
}
