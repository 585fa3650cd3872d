import { expect, it } from 'vitest';
import { openModule } from '../../support/browser.ts';

const open = (clock: 'paused' | 'playing' = 'paused') =>
  openModule<typeof import('./clock.page.ts')>('test/browser/support/clock.page.ts', { clock });

it('gives a frame for each refresh that work does not miss', async () => {
  const { run } = await open();
  const framesInASecond = (refreshRate: number, ms: number) =>
    run(
      async ({ frames, work }, rate, cost) => {
        [clock.refreshRate, work.ms] = [rate, cost];
        await clock.advance(1000);
        return frames.splice(0).length;
      },
      refreshRate,
      ms,
    );
  expect(await framesInASecond(60, 0)).toBe(60);
  expect(await framesInASecond(144, 0)).toBe(144);
  expect(await framesInASecond(60, 20)).toBe(30);
});

it('runs timers in order, each with its microtasks, and not those that were cleared', async () => {
  const { run } = await open();
  const calls = await run(async () => {
    const start = performance.now();
    const seen: string[] = [];
    const note = (name: string) => seen.push(`${name} ${performance.now() - start}`);
    setInterval(note, 40, 'interval');
    setTimeout(() => queueMicrotask(() => note('microtask')), 50);
    setTimeout(note, 50, 'timeout');
    clearTimeout(setTimeout(note, 10, 'cleared'));
    await clock.advance(100);
    return seen;
  });
  expect(calls).toEqual(['interval 40', 'microtask 50', 'timeout 50', 'interval 80']);
});

it('plays by itself, one refresh at a time', async () => {
  const { until } = await open('playing');
  const frames = await until((page) => page.frames.length > 3 && page.frames);
  expect(frames[3] - frames[0]).toBeCloseTo(50);
});
