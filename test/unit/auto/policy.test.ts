import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Reading } from '../../../core/auto/gauge.ts';
import { retarget, step } from '../../../core/auto/policy.ts';
import { INITIAL } from '../../../core/auto/state.ts';

const reach = { levels: [-2, -1, 0, 1], scale: [0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1] };
const START = retarget(INITIAL, reach, 60);
const late = { interval: 33.3, cpu: 4, isLate: true, isRegular: true, seconds: 0.3 };
const onTime = (seconds: number) => ({ ...late, interval: 16.7, isLate: false, seconds });

/** The phase and the move after each reading. */
function replay(...readings: Reading[]) {
  let state = START;
  return readings.map((reading) => {
    const { move } = ({ state } = step(state, reading));
    return state.phase.name + (move ? ` at ${move.levels}, ${move.scale}` : '');
  });
}

test('a load is lowered for, and a climb that fails is taken back', () => {
  expect(replay(late, onTime(0.5), onTime(1), onTime(7), late)).toEqual([
    'lowering at 0, 0.7',
    'lowering',
    'holding',
    'trying a wider scale at 0, 0.8',
    'holding at 0, 0.7',
  ]);
});

test('a rate that nothing improves is tested, and everything is given back', () => {
  expect(replay(late, late, late, late)).toEqual([
    'lowering at 0, 0.7',
    'testing for a cap at 0, 0.4',
    'testing for a cap at -2, 0.4',
    'holding at 0, 1',
  ]);
});

test('a test that finds a load goes part of the way back', () => {
  expect(replay(late, late, onTime(0.5)).at(-1)).toBe('lowering at -1, 0.7');
});

test('a step changes nothing that it is given, stays within reach, and gives a reason for each move', () => {
  const reading = fc.record({
    interval: fc.constantFrom(8, 16.7, 18, 33.3, 50),
    cpu: fc.integer({ min: 1, max: 30 }),
    gpu: fc.option(fc.integer({ min: 1, max: 40 }), { nil: undefined }),
    isLate: fc.boolean(),
    isRegular: fc.boolean(),
    seconds: fc.constantFrom(0.5, 8, 70),
  });
  fc.assert(
    fc.property(fc.array(reading, { minLength: 30 }), (readings) => {
      readings.reduce((state, one) => {
        const copy = structuredClone(state);
        const next = step(state, one);
        expect(state).toEqual(copy);
        expect(next.state.position).toEqual(next.move ?? state.position);
        expect(reach.levels).toContain(next.state.position.levels);
        expect(reach.scale).toContain(next.state.position.scale);
        expect(next.move && !next.reason).toBeFalsy();
        return next.state;
      }, START);
    }),
    { seed: 1, numRuns: 50 },
  );
});
