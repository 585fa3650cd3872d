// Stacks repeat a few origins thousands of times, and updates the same names. Each is sent once, then by its index.
import type { Entry } from '../../kernel/config/index.ts';
import type { CvarState } from '../../kernel/runtime/index.ts';
import type { Origin, PackedCvar } from './schemas.ts';

interface Packed {
  origins: Origin[];
  cvars: PackedCvar[];
}

const sameOrigin = (a: Origin, b: Origin): boolean =>
  a.layer === b.layer && a.source === b.source && a.file === b.file && a.via === b.via && a.reason === b.reason;

const sameEntry = (a: Entry, b: Entry): boolean =>
  a === b || (a.value === b.value && a.line === b.line && sameOrigin(a, b));

const sameState = (a: CvarState, b: CvarState): boolean =>
  a.value === b.value &&
  a.stack.length === b.stack.length &&
  a.stack.every((entry, index) => sameEntry(entry, b.stack[index]!));

/** Packs the states that differ from those before, which must be of the same cvars in the same order. */
export function pack(states: CvarState[], before?: CvarState[]): Packed {
  const origins: Origin[] = [];
  const bySource = new Map<string, number[]>();
  function indexOf(entry: Entry): number {
    const { layer, source, file, via, reason } = entry;
    const candidates = bySource.get(source) ?? [];
    const known = candidates.find((index) => sameOrigin(origins[index]!, entry));
    if (known !== undefined) return known;
    bySource.set(source, [...candidates, origins.length]);
    return origins.push({ layer, source, file, via, reason }) - 1;
  }
  const cvars: PackedCvar[] = [];
  states.forEach((state, place) => {
    if (before && sameState(state, before[place]!)) return;
    cvars.push([
      place,
      state.value ?? null,
      state.stack.map((entry) => [entry.value, indexOf(entry), entry.line ?? 0]),
    ]);
  });
  return { origins, cvars };
}

/** Throws when an index leads nowhere. */
export function unpack({ origins, cvars }: Packed, names: string[]): CvarState[] {
  return cvars.map(([place, current, entries]) => {
    const name = names[place];
    if (name === undefined) throw new RangeError('There is no such cvar.');
    const stack = entries.map(([value, index, line]) => {
      const { layer, source, file, via, reason } = origins[index]!;
      return { name, value, layer, source, file, line: line || undefined, via, reason };
    });
    return { name, value: current ?? undefined, stack };
  });
}
