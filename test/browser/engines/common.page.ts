// What the page of every engine has.
import { createScalability } from 'cvarcade';
import { mountOverlay } from 'cvarcade/overlay';

/** For what a test makes in one step and needs in another. */
export const kept = {};

export const warnings: string[] = [];
const logger = { info() {}, warn: (line) => warnings.push(line), error: console.error };
export const quality = createScalability({ id: 'game', store: false, logger, device: { renderer: 'RTX 4090' } });
mountOverlay();

/** Stops the clock, lets the loop settle, and says by how much the frames and each of `counters` grow in one second. */
export async function perSecond(counters: () => Record<string, number>) {
  clock.isPlaying = false;
  await clock.advance(1000);
  let frames = 0;
  const unwatch = quality.runtime.frames.watch({ begin() {}, end: () => frames++ });
  const before = counters();
  await clock.advance(1000);
  unwatch();
  const growth = Object.entries(counters()).map(([name, count]) => [name, Math.round(count - before[name])]);
  return { frames, ...Object.fromEntries(growth) };
}
