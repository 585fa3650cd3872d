import { startAuto } from 'cvarcade/auto';
import { expect, test } from 'vitest';
import { KINDS, makeDevice, USUAL, widthAt } from '../../bench/auto/devices.ts';
import { figuresOf } from '../../bench/auto/figures.ts';
import { simulate, type Controller } from '../../bench/auto/simulate.ts';

// A change to the policy moves these. Take the new counts if `npm run bench -- auto` is no worse.
test('it changes the picture so many times in the first 100 seconds, on a device of each kind', () => {
  const changesOn = (kind: string) =>
    new Set(simulate(makeDevice(kind, 1), { seconds: 100, seed: 1 }).map(({ picture }) => picture)).size - 1;
  expect(Object.fromEntries(KINDS.map((kind) => [kind, changesOn(kind)]))).toMatchInlineSnapshot(`
    {
      "anything": 5,
      "beyondHelp": 2,
      "boss": 2,
      "collections": 1,
      "cpuBound": 1,
      "fits": 4,
      "fitsAnyDisplay": 9,
      "geometryBound": 2,
      "gpuBound": 3,
      "gpuBoundAnyDisplay": 8,
      "heat": 0,
      "hiddenTab": 6,
      "idleAnyDisplay": 2,
      "idleCoarseClock": 1,
      "lowPower": 9,
      "lowPowerThroughout": 5,
      "menus": 7,
      "onDemand": 0,
      "overloadedLowPower": 6,
      "slightlyOver": 7,
      "startsLow": 9,
      "variableRefresh": 4,
      "wandering": 5,
      "wanderingCpu": 3,
    }
  `);
});

test.each([
  { hertz: 72, maxFps: 60 },
  { hertz: 75, maxFps: 60 },
  { hertz: 144, maxFps: 60 },
  { hertz: 56, maxFps: 0 },
  { hertz: 50, maxFps: 60 },
  { hertz: 60, maxFps: 0, tick: 1000 / 60 },
  { hertz: 60, maxFps: 0, tick: 100 },
])('an idle game is not lowered for one frame at %j', (display) => {
  const device = makeDevice('idleAnyDisplay', 1, { ...display, jitter: 3, hasGpuTimer: false });
  expect(figuresOf(device, 1, undefined, 120).secondsBelow).toBe(0);
});

test.each([false, true])(
  'it gives everything back after a load that no setting could lift, with GPU times %s',
  (hasGpuTimer) => {
    const moment = (seconds: number) => (seconds > 5 && seconds < 25 ? { cpu: 150, gpu: 150 } : USUAL);
    const device = makeDevice('fits', 4, { moment, hasGpuTimer });
    const frames = simulate(device, { seconds: 150, seed: 1 });
    expect(Math.min(...frames.flatMap(({ picture }) => picture.levels))).toBe(0);
    const { width, levels } = frames.at(-1)!.picture;
    expect(width).toBeGreaterThanOrEqual(widthAt(device, device.tier));
    expect(Math.min(...levels)).toBeGreaterThanOrEqual(device.tier);
  },
);

test('it takes frames of half a second for a load, and stays down', () => {
  const device = makeDevice('gpuBound', 2, { load: { cpu: 0.3, gpu: 30 }, noise: 0.2, hasGpuTimer: false });
  const later = simulate(device, { seconds: 200, seed: 1 }).filter(({ time }) => time > 20);
  expect(Math.max(...later.map(({ picture }) => picture.width))).toBeLessThanOrEqual(
    0.7 * widthAt(device, device.tier),
  );
});

test('a GPU timer that misses most of the work does not keep frames late', () => {
  const halfBlind: Controller = (quality, gpu) => startAuto(quality, { gpu: () => gpu!()! / 10 });
  const { secondsToFit, latePercent } = figuresOf(makeDevice('gpuBound', 7, { hasGpuTimer: true }), 7, halfBlind);
  expect(secondsToFit).toBeLessThanOrEqual(3);
  expect(latePercent).toBeLessThanOrEqual(1);
});

test('the figures catch a game that nobody governs, and one that sells resolution for levels', () => {
  const nobody: Controller = () => {};
  expect(figuresOf(makeDevice('gpuBound', 7), 7, nobody, 70).latePercent).toBeGreaterThan(90);
  expect(figuresOf(makeDevice('startsLow', 7), 7, nobody, 70).lookKept).toBeLessThan(0.4);
  const values = { 'r.ScreenPercentage': 50, 'sg.ShadowQuality': 3 };
  const seller: Controller = ({ runtime }) => runtime.send({ type: 'write', layer: 'auto', values });
  const { secondsBelow, framesSelling } = figuresOf(makeDevice('startsLow', 7), 7, seller, 70);
  expect(secondsBelow).toBeGreaterThan(69);
  expect(framesSelling).toBeGreaterThan(4000);
});
