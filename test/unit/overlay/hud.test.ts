import { expect, it } from 'vitest';
import { bytes, count, rowsOf } from '../../../overlay/hud/format.ts';
import { createFrameHistory } from '../../../overlay/hud/frame-history.ts';

it('can be imported, and mounted to no effect, where there is no document', async () => {
  const before = Reflect.ownKeys(globalThis);
  const { mountOverlay } = await import('cvarcade/overlay');
  mountOverlay()();
  expect(Reflect.ownKeys(globalThis)).toEqual(before);
});

it('judges steadiness by the last thousand frames', () => {
  const history = createFrameHistory();
  const add = (frames: number, interval: number) => {
    while (frames--) history.add({ interval, cpu: 2, gpu: NaN });
  };
  add(300, 900);
  add(930, 10);
  add(60, 20);
  history.takeRecent();
  add(10, 50);
  expect(history.steadiness()).toEqual({ frames: 1000, percentile95: 20, onePercentLow: 20, hitches: 10 });
  expect(history.takeRecent()).toEqual({ fps: 20, frame: 50, slowestFrame: 50, cpu: 2, gpu: NaN });
  expect(history.takeRecent()).toBeUndefined();
});

it("forgets the frames before a restart, and takes a cap's long frames for no hitches", () => {
  const history = createFrameHistory();
  const add = (...intervals: number[]) => intervals.forEach((interval) => history.add({ interval, cpu: 2, gpu: NaN }));
  add(...Array(100).fill(10));
  history.restart();
  add(10, 300, 16, 16, 33, 16, 16, 33, 50);
  expect(history.steadiness(45)).toMatchObject({ frames: 7, percentile95: 50, hitches: 1 });
});

it('never shows what it cannot see as 0', () => {
  expect([count(0), count(NaN), count(0, true), bytes(NaN)]).toEqual(['0', ...Array(3).fill('not visible')]);
  expect(bytes(1536, true)).toBe('1.5 KiB, more not visible');
});

it("flattens a game's figures, even ones that contain themselves", () => {
  const figures = { paused: false, kinds: new Map([['bat', 2]]), reset() {} };
  const rows = rowsOf(Object.assign(figures, { self: figures }));
  expect(rows.slice(0, 3)).toEqual([
    ['paused', 'false'],
    ['kinds.bat', '2'],
    ['self.paused', 'false'],
  ]);
});
