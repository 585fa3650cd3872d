import {
  FrameClock,
  hookAnimationFrames,
  watchAnimationFrames,
  type GpuClock,
} from '../../core/kernel/frames/index.ts';
import { watchGames, type Runtime } from '../../core/kernel/runtime/index.ts';
import { isCompatible } from '../../core/kernel/support/index.ts';
import { listen } from '../listen.ts';
import type { FrameSample } from './api.ts';
import type { Surfaces } from './surfaces.ts';
import { clearCounts, tally } from './tally.ts';

export type Timing = Pick<FrameSample, 'start' | 'interval' | 'cpu' | 'gpu'>;

/**
 * Cuts the page's work into frames, and times them. `publish` is called with the tally still holding the frame's counts.
 * Returns how to start; that returns how to stop.
 */
export function findFrames(
  surfaces: Surfaces,
  gpu: GpuClock,
  publish: (timing: Readonly<Timing>) => void,
): () => () => void {
  const clock = new FrameClock(gpu);
  // Fields of an object hold fractions without allocating.
  const timing: Timing = { start: NaN, interval: NaN, cpu: NaN, gpu: NaN };
  let inCallback = false;
  let hadWorked = false;
  let drawsOnEntering = 0;
  let hasTimedDraws = false;
  /** The first game to begin a frame in this one. It is the one whose next frame can end this one. */
  let leader: Runtime | undefined;

  function enter(): void {
    clock.enter();
    drawsOnEntering = tally.draws;
  }

  function leave(): void {
    hasTimedDraws ||= clock.isEntered && tally.draws > drawsOnEntering;
    clock.leave();
  }

  function takeFrame(): void {
    // A callback that only wakes the loop, as in `await new Promise(requestAnimationFrame)`, says nothing of its cost.
    const isUntimed = clock.cpu >= 0 && tally.draws > 0 && !hasTimedDraws && !leader;
    timing.interval = clock.start - timing.start;
    timing.start = clock.start;
    timing.cpu = isUntimed ? NaN : clock.cpu;
    timing.gpu = isUntimed ? NaN : clock.gpu;
    publish(timing);
  }

  function nextFrame(start: number): void {
    // The clock may have started halfway through the first.
    const isFrame = (surfaces.worked || !!leader) && clock.start >= 0;
    clock.next(start, isFrame ? takeFrame : undefined);
    leader = undefined;
    hasTimedDraws = false;
    // What is compiled between frames holds up the next one.
    const compiles = isFrame ? 0 : tally.compiles;
    clearCounts(tally);
    tally.compiles = compiles;
    surfaces.startFrame();
  }

  hookAnimationFrames();
  const watcher = {
    tick: nextFrame,
    enter() {
      inCallback = true;
      hadWorked = surfaces.worked;
      enter();
    },
    leave() {
      inCallback = false;
      leave();
      return surfaces.worked && !hadWorked;
    },
  };

  /** A game's own frames are used where its loop runs in no animation frame that can be seen. */
  const follow = (game: Runtime): (() => void) =>
    game.frames.watch({
      begin() {
        // A game and its adapter may both begin the same frame.
        const isOver = surfaces.worked || !clock.isEntered;
        if (game === leader && isOver) nextFrame(performance.now());
        else if (!leader && !inCallback && !surfaces.worked) clock.start = performance.now();
        leader ??= game;
        if (!inCallback || !clock.isEntered) enter();
      },
      end() {
        if (!inCallback) leave();
      },
    });

  const forgetGap = (): void => void (clock.start = timing.start = NaN);
  if ('document' in globalThis) listen('visibilitychange', forgetGap, { capture: true });

  return () => {
    forgetGap();
    tally.compiles = 0;
    const stopTicks = watchAnimationFrames(watcher);
    let followed: (() => void)[] = [];
    const unfollow = (): void => followed.forEach((stop) => stop());
    const unwatch = watchGames((games) => {
      unfollow();
      followed = games.filter(isCompatible).map(follow);
    });
    return () => {
      stopTicks();
      unwatch();
      unfollow();
    };
  };
}
