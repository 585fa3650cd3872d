// Stacks repeat a few origins thousands of times. An update names each of them once.
import type { Entry } from '../../core/config/entry.ts';
import type { CvarState } from '../../core/protocol.ts';
import type { Origin, PackedCvar } from './schemas.ts';

interface Packed {
  origins: Origin[];
  cvars: PackedCvar[];
}

const sameOrigin = (a: Origin, b: Origin): boolean =>
  a.layer === b.layer && a.source === b.source && a.file === b.file && a.via === b.via && a.reason === b.reason;

const sameEntry = (a: Entry, b: Entry): boolean =>
  a === b || (a.value === b.value && a.line === b.line && sameOrigin(a, b));

export const sameState = (a: CvarState, b: CvarState): boolean =>
  a.value === b.value &&
  a.stack.length === b.stack.length &&
  a.stack.every((entry, index) => sameEntry(entry, b.stack[index]!));

export function pack(states: CvarState[]): Packed {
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
  const cvars = states.map(({ name, value, stack }): PackedCvar => [
    name,
    value ?? null,
    stack.map((entry) => [entry.value, indexOf(entry), entry.line ?? 0]),
  ]);
  return { origins, cvars };
}

/** Throws when an entry names an origin that is not there. */
export function unpack({ origins, cvars }: Packed): CvarState[] {
  return cvars.map(([name, current, entries]) => ({
    name,
    value: current ?? undefined,
    stack: entries.map(([value, index, line]) => {
      const { layer, source, file, via, reason } = origins[index]!;
      return { name, value, layer, source, file, line: line || undefined, via, reason };
    }),
  }));
}
