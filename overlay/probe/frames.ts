import { watchGames, PROTOCOL_VERSION, type GameLink } from '../../core/protocol.ts';
import { listen } from '../listen.ts';
import { hookAnimationFrames } from './animation-frames.ts';
import type { FrameSample } from './api.ts';
import type { GpuClock } from './gpu-clock.ts';
import type { Surfaces } from './surfaces.ts';
import { clearCounts, tally } from './tally.ts';

export type Timing = Pick<FrameSample, 'start' | 'interval' | 'cpu' | 'gpu'>;

/**
 * Cuts the page's work into frames, and times them. `report` is called with the tally still holding the frame's counts.
 * Returns how to start; that returns how to stop.
 */
export function createFrameClock(
  surfaces: Surfaces,
  gpu: GpuClock,
  report: (timing: Readonly<Timing>) => void,
): () => () => void {
  // Fields of an object hold fractions without allocating.
  const timing: Timing = { start: NaN, interval: NaN, cpu: NaN, gpu: NaN };
  const clock = { previousStart: NaN, entered: NaN };
  let inCallback = false;
  let hadWorked = false;
  let drawsOnEntering = 0;
  let hasTimedDraws = false;
  /** The first game to begin a frame in this one. It is the one whose next frame can end this one. */
  let leader: GameLink | undefined;

  function enter(): void {
    gpu.resume();
    clock.entered = performance.now();
    drawsOnEntering = tally.draws;
  }

  function leave(): void {
    if (clock.entered >= 0) {
      timing.cpu = (timing.cpu || 0) + performance.now() - clock.entered;
      hasTimedDraws ||= tally.draws > drawsOnEntering;
    }
    clock.entered = NaN;
    gpu.suspend();
  }

  function nextFrame(start: number): void {
    // The clock may have started halfway through the first.
    const isFrame = (surfaces.worked || !!leader) && timing.start >= 0;
    gpu.suspend();
    const finished = gpu.endFrame(isFrame);
    if (finished >= 0) timing.gpu = finished;
    // A callback that only wakes the loop, as in `await new Promise(requestAnimationFrame)`, says nothing of its cost.
    if (timing.cpu >= 0 && tally.draws > 0 && !hasTimedDraws && !leader) timing.cpu = timing.gpu = NaN;
    if (isFrame) {
      timing.interval = timing.start - clock.previousStart;
      clock.previousStart = timing.start;
      report(timing);
      timing.gpu = NaN;
    }
    timing.start = start;
    timing.cpu = clock.entered = NaN;
    leader = undefined;
    hasTimedDraws = false;
    clearCounts(tally);
    surfaces.startFrame();
  }

  const startTicks = hookAnimationFrames({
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
  });

  /** A game's own word counts where its loop is not an animation frame that we can see. */
  const follow = (game: GameLink): (() => void) =>
    game.watchFrames({
      begin() {
        // A game and its adapter may both begin the same frame.
        const isOver = surfaces.worked || Number.isNaN(clock.entered);
        if (game === leader && isOver) nextFrame(performance.now());
        else if (!leader && !inCallback && !surfaces.worked) timing.start = performance.now();
        leader ??= game;
        if (!inCallback || Number.isNaN(clock.entered)) enter();
      },
      end() {
        if (!inCallback) leave();
      },
    });

  const forgetGap = (): void => void (clock.previousStart = timing.start = NaN);
  if ('document' in globalThis) listen('visibilitychange', forgetGap, { capture: true });

  return () => {
    forgetGap();
    const stopTicks = startTicks();
    let followed: (() => void)[] = [];
    const unfollow = (): void => followed.forEach((stop) => stop());
    const unwatch = watchGames((games) => {
      unfollow();
      followed = games.filter(({ protocol }) => protocol === PROTOCOL_VERSION).map(follow);
    });
    return () => {
      stopTicks();
      unwatch();
      unfollow();
    };
  };
}
