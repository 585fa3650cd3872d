import { expect, test } from 'vitest';
import type { Setting } from '../../../core/auto/policy/knob.ts';
import { Policy } from '../../../core/auto/policy/policy.ts';
import type { Sample } from '../../../core/auto/policy/reading.ts';
import { seededRandom } from '../../support/random.ts';

const REFRESH = 1000 / 60;
const knobs = ['sg.A', 'sg.B'].map((name) => ({ name, values: [0, 1, 2, 3], base: 3, min: 0, max: 3, weight: 1 }));
const newPolicy = () => new Policy({ knobs, setting: [3, 3], targetFps: 60, maxFps: 0 });

function record(seconds: number, frame: (setting: Setting, time: number) => Sample) {
  const policy = newPolicy();
  const samples: Sample[] = [];
  const decisions: { time: number; setting: Setting; reason: string }[] = [];
  for (let time = 0; time < seconds; time += samples.at(-1)!.interval / 1000) {
    samples.push(frame(decisions.at(-1)?.setting ?? [3, 3], time));
    const decision = policy.next(samples.at(-1)!);
    if (decision) decisions.push({ time, ...decision });
  }
  return { policy, samples, decisions };
}

const vsynced = (work: number, period = REFRESH): Sample => ({ interval: Math.ceil(work / period) * period, cpu: 2 });

test('a recorded trace replays to the same decisions', () => {
  const random = seededRandom(1);
  const { samples, decisions } = record(60, ([a, b]) => vsynced((5 + 6 * a! + 2 * b!) * (0.95 + random() / 10)));
  const policy = newPolicy();
  expect(decisions.length).toBeGreaterThan(1);
  expect(samples.flatMap((sample) => policy.next(sample) ?? [])).toEqual(
    decisions.map(({ setting, reason }) => ({ setting, reason })),
  );
});

test('a short look at the lowest settings tells a cap from a load, and all is given back', () => {
  const { policy, decisions } = record(60, () => vsynced(10, 2 * REFRESH));
  expect(decisions.at(-2)).toMatchObject({
    setting: [0, 0],
    reason: expect.stringMatching('to tell a cap from a load'),
  });
  expect(decisions.at(-1)).toMatchObject({ setting: [3, 3], reason: expect.stringMatching('30 fps .* cap') });
  expect([decisions.at(-1)!.time < 3, policy.targetFps]).toEqual([true, 30]);
});

test('with GPU times, a cap with time to spare moves nothing', () => {
  const { decisions } = record(60, () => ({ ...vsynced(6, 2 * REFRESH), gpu: 6 }));
  expect(decisions.map(({ setting }) => setting)).toEqual([[3, 3]]);
});

test('it notices that a cap has lifted, even when its settings fill the slower frames', () => {
  const { policy, samples } = record(200, ([a], time) => vsynced(5 + 7 * a!, time < 100 ? 2 * REFRESH : REFRESH));
  expect([policy.targetFps, samples.at(-1)!.interval]).toEqual([60, REFRESH]);
});

test('it leaves alone what does not help a game that the CPU holds back', () => {
  const { decisions } = record(100, ([a]) => ({ interval: 50 + 20 * a!, cpu: 49 + 20 * a! }));
  expect(decisions.at(-1)!.setting).toEqual([0, 3]);
});

test('it recovers from work that neither timer saw', () => {
  const { decisions } = record(120, ([a, b], time) => {
    const gpu = 5 + 2 * a! + b!;
    return { ...vsynced(gpu + (time > 10 && time < 40 ? 6 : 0)), gpu };
  });
  expect(decisions[0]!.reason).toMatch('Lowered');
  expect(decisions.at(-1)!.setting).toEqual([3, 3]);
});

test.each([{ idle: true }, { away: true }])('slow frames that are %j count for nothing', (excuse) => {
  expect(record(60, () => ({ interval: 200, cpu: 2, ...excuse })).decisions).toEqual([]);
});

test('it waits longer after each failed climb', () => {
  const { decisions } = record(900, ([a]) => vsynced(a! > 1 ? 40 : 10));
  const times = decisions.filter(({ reason }) => reason.includes('load has passed')).map(({ time }) => time);
  const waits = times.slice(1).map((time, index) => time - times[index]!);
  expect(waits.length).toBeGreaterThan(2);
  expect(waits).toEqual(waits.toSorted((a, b) => a - b));
});
