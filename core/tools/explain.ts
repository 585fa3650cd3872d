import type { Config } from '../config/compile.ts';
import type { Entry } from '../config/entry.ts';
import { keyOf } from '../cvars/names.ts';

/**
 * The entries that brought an entry in, nearest first. For a member of `EffectsQuality@2` they are the entry that chose
 * that level and, if a tier pick did, the pick.
 */
export function causesOf(entry: Entry, stackOf: (name: string) => readonly Entry[] | undefined): Entry[] {
  const cause = entry.via === undefined ? undefined : stackOf(entry.via)?.[0];
  return cause ? [cause, ...causesOf(cause, stackOf)] : [];
}

/** The game states that some profile has a variant for. */
export function statesOf({ profiles }: Config): string[] {
  const states = new Map<string, string>();
  for (const { name } of profiles.values()) {
    const plus = name.indexOf('+');
    if (plus > 0) states.set(keyOf(name.slice(plus + 1)), name.slice(plus + 1));
  }
  return [...states.values()];
}
