import { expect, test } from 'vitest';
import { KINDS, makeDevice } from '../../bench/auto/devices.ts';
import { figuresOf, meansOf } from '../../bench/auto/figures.ts';

const SEEDS = [1, 2, 3, 4, 5, 6];
const CEILINGS = {
  firstMinuteChanges: 8,
  steadyChanges: 1,
  movingChanges: 4,
  levelChanges: 3,
  secondVisitLevelChanges: 1,
  latePercent: 1,
  secondsBelow: 3,
  secondsToFit: 3,
  framesSelling: 0,
};
/** What docs/figures.md gives as missed, held to where it stands. */
const MISSES: Record<string, Partial<typeof CEILINGS>> = { overloadedLowPower: { latePercent: 15 } };
const LEAST_LOOK = 0.7;

test.each(KINDS)('it keeps to its figures on devices of the kind %s', (kind) => {
  const means = meansOf(SEEDS.map((seed) => figuresOf(makeDevice(kind, seed), seed)));
  const ceilings = Object.entries({ ...CEILINGS, ...MISSES[kind] });
  expect(
    ceilings.filter(([name, most]) => means[name as keyof typeof means]! > most),
    JSON.stringify(means),
  ).toEqual([]);
  // Where nothing fits there is no look to keep.
  expect(means.lookKept ?? 1).toBeGreaterThan(LEAST_LOOK);
});
