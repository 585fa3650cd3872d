import { describe, expect, it } from 'vitest';
import { startGame } from '../../support/game.ts';
import { seededRandom } from '../../support/random.ts';

it.each([
  [{}, 3000, 1500],
  [{ 'r.MaxDPR': 2 }, 2000, 1000],
  [{ 'r.MaxDPR': 4, 'r.ScreenPercentage': 50 }, 1500, 750],
  [{ 'r.MaxMegapixels': 0.5 }, 1000, 500],
  [{ 'r.MaxMegapixels': 0.5, 'r.ScreenPercentage': 50 }, 500, 250],
  [{ 'r.MaxMegapixels': 0.5, 'r.ScreenPercentage': 200 }, 1000, 500],
])('with %j, a 1000×500 canvas at 3× has a scene of %i×%i', (settings, width, height) => {
  const { quality } = startGame({ settings, device: { display: { width: 3000, height: 2000, pixelRatio: 3 } } });
  const size = quality.sceneSize({ clientWidth: 1000, clientHeight: 500 });
  expect(size).toEqual({ width, height, displayWidth: 3000, displayHeight: 1500 });
});

it('settles on one size for a canvas that is as large as its pixels, and still follows a resize', () => {
  const { quality, type, frame } = startGame({ settings: { 'r.ScreenPercentage': 50 } });
  const canvas = { clientWidth: 800, clientHeight: 400, width: 800, height: 400 };
  const resize = ({ width, height }) =>
    Object.assign(canvas, { width, height, clientWidth: width, clientHeight: height });
  const fit = () => resize(quality.sceneSize(canvas)).width;
  expect([fit(), fit(), fit()]).toEqual([400, 400, 400]);
  void type({ 'r.ScreenPercentage': 25 });
  frame();
  expect([fit(), fit()]).toEqual([200, 200]);
  resize({ width: 1200, height: 600 });
  expect([fit(), fit()]).toEqual([300, 300]);
});

it('gives a hidden canvas a scene that can still be allocated', () => {
  expect(startGame().quality.sceneSize({ clientWidth: 0, clientHeight: 0 })).toMatchObject({ width: 1, height: 1 });
});

describe('frame pacing', () => {
  const SECONDS = 60;

  /** The numbers of the refreshes that render, on a display whose timestamps jitter and are rounded. */
  function rendered(refreshRate: number, cap: number) {
    const { shouldRender } = startGame({ settings: { 't.MaxFPS': cap } }).quality;
    const random = seededRandom(cap);
    const refreshes = Array.from({ length: Math.round(refreshRate * SECONDS) }, (_, index) => index);
    return refreshes.filter((index) => shouldRender(Math.round(5000 + (index * 1000) / refreshRate + random() * 0.6)));
  }

  it.each([60, 120, 144].flatMap((rate) => [24, 30, 45, 50, 59, 60, 90, 100, 240].map((cap) => [rate, cap])))(
    'at %i Hz averages a cap of %i within 2%%',
    (rate, cap) => {
      expect(Math.abs(rendered(rate, cap).length / SECONDS / Math.min(rate, cap) - 1)).toBeLessThan(0.02);
    },
  );

  it.each([
    [60, 60],
    [59.94, 30],
    [60.05, 30],
    [60.1, 60],
    [120, 40],
    [119.88, 60],
    [144, 48],
    [144, 72],
  ])('at %d Hz is even at a cap of %i', (rate, cap) => {
    const frames = rendered(rate, cap);
    expect(new Set(frames.slice(1).map((frame, index) => frame - frames[index]))).toEqual(
      new Set([Math.round(rate / cap)]),
    );
  });

  it('gives the same answer when it is asked twice about one frame', () => {
    const { shouldRender } = startGame({ settings: { 't.MaxFPS': 30 } }).quality;
    expect([0, 0, 17, 17, 33, 33].map(shouldRender)).toEqual([true, true, false, false, true, true]);
  });

  it.each([undefined, NaN])('keeps the cap after a first frame whose timestamp is %s', (first) => {
    const { shouldRender } = startGame({ settings: { 't.MaxFPS': 30 } }).quality;
    expect(shouldRender(first)).toBe(true);
    const later = performance.now() + 1000;
    expect([0, 17, 33, 50].map((offset) => shouldRender(later + offset))).toEqual([true, false, true, false]);
  });

  it('does not catch up after a pause', () => {
    const { shouldRender } = startGame({ settings: { 't.MaxFPS': 30 } }).quality;
    expect([0, 17, 5000, 5017, 5033].map(shouldRender)).toEqual([true, false, true, false, true]);
  });
});
