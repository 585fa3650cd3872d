import { describe, expect, test } from 'vitest';
import { KINDS, makeDevice, type Device } from '../../bench/auto/devices.ts';
import { bestQuality, figuresOf } from '../../bench/auto/figures.ts';
import { between, qualityOf } from '../../bench/auto/game.ts';
import { governor, simulate, type Controller } from '../../bench/auto/simulate.ts';
import { seededRandom } from '../../support/random.ts';

function play(device: Device, controller: Controller, seconds = device.spans.at(-1)!.from + 200) {
  const frames = simulate(device, controller, seconds, 7);
  const bests = device.spans.map(({ load }) => bestQuality(device, load));
  return { frames, ...figuresOf(device, frames, bests) };
}

const usual = { cpu: 1, gpu: 1, crowd: 1 };

describe.each([false, true])('with GPU times %s', (timesGpu) => {
  test.each(KINDS)('it meets every target on a device of the kind %s', (kind) => {
    const { settleSeconds = 0, needlessDrops = 0, ...figures } = play(makeDevice(kind, 7), governor(timesGpu));
    expect(settleSeconds).toBeLessThanOrEqual(3);
    expect(figures.framesInBudget).toBeGreaterThanOrEqual(0.95);
    expect(figures.lateReversals).toBeLessThanOrEqual(2);
    expect(needlessDrops).toBe(0);
    expect(figures.qualityKept).toBeGreaterThanOrEqual(0.9);
  });

  test('it recovers from a spike that only the GPU felt', () => {
    const spans = [
      { from: 0, to: 10, load: usual },
      { from: 10, to: 40, load: { ...usual, gpu: 3 } },
      { from: 40, to: Infinity, load: usual },
    ];
    const { qualityKept } = play({ ...makeDevice('boss', 3), spans }, governor(timesGpu), 130);
    expect(qualityKept).toBeGreaterThanOrEqual(0.9);
  });

  test('it gives everything back after a load that no setting could lift', () => {
    const spans = [
      { from: 0, to: 20, load: { ...usual, cpu: 150 } },
      { from: 20, to: Infinity, load: usual },
    ];
    const { qualityKept } = play({ ...makeDevice('boss', 3), spans }, governor(timesGpu), 110);
    expect(qualityKept).toBeGreaterThanOrEqual(0.9);
  });

  test('it takes frames of half a second for a load, and stays down', () => {
    const spans = [{ from: 0, to: Infinity, load: { ...usual, gpu: 25 } }];
    const device = { ...makeDevice('gpuBound', 2), spans, noise: 0.2, strictVsync: false };
    const late = play(device, governor(timesGpu), 200).frames.filter(({ time }) => time > 30);
    expect(late.filter(({ settings }) => qualityOf(settings) < 0.3).length / late.length).toBeGreaterThan(0.95);
  });

  test('it keeps frames on time, without flickering, under a load that never stands still', () => {
    const random = seededRandom(5);
    const spans = Array.from({ length: 30 }, (_, index) => {
      const size = between(random, 0.8, 1.25);
      return { from: index * 10 + 4, to: index * 10 + 10, load: { ...usual, cpu: size, gpu: size } };
    });
    const frames = simulate({ ...makeDevice('gpuBound', 2), spans }, governor(timesGpu), 300, 7);
    const late = frames.filter(({ time }) => time > 60);
    expect(late.filter(({ interval }) => interval < 17).length / late.length).toBeGreaterThan(0.93);
    const changes = new Set(late.map(({ settings }) => settings)).size;
    expect(changes / spans.filter(({ from }) => from > 60).length, 'changes for each of the load’s').toBeLessThan(3);
  });
});

test('it stops trusting a GPU timer that misses most of the work', () => {
  const halfBlind: Controller = (quality, gpuTime) => governor(true)(quality, () => gpuTime()! / 10);
  const { settleSeconds, qualityKept } = play(makeDevice('gpuBound', 7), halfBlind, 100);
  expect(settleSeconds).toBeLessThanOrEqual(3);
  expect(qualityKept).toBeGreaterThanOrEqual(0.9);
});

test('the figures catch a game that nobody governs', () => {
  const nobody: Controller = () => ({ dispose() {} });
  expect(play(makeDevice('gpuBound', 7), nobody, 70)).toMatchObject({ framesInBudget: 0 });
  expect(play(makeDevice('startsLow', 7), nobody, 70).qualityKept).toBeLessThan(0.3);
});
