import { watchGames, PROTOCOL_VERSION, type GameLink } from '../../core/protocol.ts';
import type { FrameSample } from './api.ts';
import type { GpuClock } from './gpu-clock.ts';
import { wrap } from './hook.ts';
import type { Surfaces } from './surfaces.ts';
import { clearCounts, tally } from './tally.ts';

export type Timing = Pick<FrameSample, 'start' | 'interval' | 'cpu' | 'gpu'>;

/**
 * Cuts the page's work into frames, and times them. `report` is called with the tally still holding the frame's counts.
 * Returns how to start; that returns how to stop. While stopped, the page's callbacks are not even wrapped.
 */
export function createFrameClock(
  surfaces: Surfaces,
  gpu: GpuClock,
  report: (timing: Readonly<Timing>) => void,
): () => () => void {
  // Fields of an object hold fractions without allocating.
  const timing: Timing = { start: NaN, interval: NaN, cpu: NaN, gpu: NaN };
  const clock = { tick: NaN, previousStart: NaN, entered: NaN };
  let running = false;
  let inCallback = false;
  /** The first game to begin a frame in this one. When it begins another, this one is over. */
  let leader: GameLink | undefined;

  function enter(): void {
    gpu.resume();
    clock.entered = performance.now();
  }

  function leave(): void {
    if (clock.entered >= 0) timing.cpu = (timing.cpu || 0) + performance.now() - clock.entered;
    clock.entered = NaN;
    gpu.suspend();
  }

  function nextFrame(start: number): void {
    // The clock may have started halfway through the first.
    const isFrame = (surfaces.worked || !!leader) && timing.start >= 0;
    gpu.suspend();
    const finished = gpu.endFrame(isFrame);
    if (finished >= 0) timing.gpu = finished;
    if (isFrame) {
      timing.interval = timing.start - clock.previousStart;
      clock.previousStart = timing.start;
      report(timing);
      timing.gpu = NaN;
    }
    timing.start = start;
    timing.cpu = clock.entered = NaN;
    leader = undefined;
    clearCounts(tally);
    surfaces.startFrame();
  }

  function tick(now: number): void {
    if (now === clock.tick) return;
    clock.tick = now;
    nextFrame(now);
  }

  function timed(callback: FrameRequestCallback): FrameRequestCallback {
    return (now) => {
      if (!running || inCallback) return callback(now);
      tick(now);
      inCallback = true;
      enter();
      try {
        callback(now);
      } finally {
        inCallback = false;
        leave();
      }
    };
  }

  // A loop passes the same function every time, so it gets the same wrapper.
  const wrappers = new WeakMap<FrameRequestCallback, FrameRequestCallback>();
  const request = globalThis.requestAnimationFrame?.bind(globalThis) as typeof requestAnimationFrame | undefined;
  wrap(
    globalThis,
    'requestAnimationFrame',
    (original) =>
      function (given) {
        if (!running || typeof given !== 'function') return original.call(this, given);
        const callback = given as FrameRequestCallback;
        if (!wrappers.has(callback)) wrappers.set(callback, timed(callback));
        return original.call(this, wrappers.get(callback));
      },
  );

  /** A game's own word counts where its loop is not an animation frame that we can see. */
  const follow = (game: GameLink): (() => void) =>
    game.watchFrames({
      begin() {
        if (game === leader) nextFrame(performance.now());
        else if (!leader && !inCallback && !surfaces.worked) timing.start = performance.now();
        leader ??= game;
        if (!inCallback || Number.isNaN(clock.entered)) enter();
      },
      end() {
        if (!inCallback) leave();
      },
    });

  const forgetGap = (): void => void (clock.previousStart = timing.start = NaN);
  globalThis.document?.addEventListener('visibilitychange', forgetGap);

  return () => {
    running = true;
    forgetGap();
    // A loop of our own ends frames that no callback of the page follows.
    let handle = request?.(function loop(now) {
      handle = request(loop);
      tick(now);
    });
    let followed: (() => void)[] = [];
    const unfollow = (): void => followed.forEach((stop) => stop());
    const unwatch = watchGames((games) => {
      unfollow();
      followed = games.filter(({ protocol }) => protocol === PROTOCOL_VERSION).map(follow);
    });
    return () => {
      running = false;
      if (handle) cancelAnimationFrame(handle);
      unwatch();
      unfollow();
    };
  };
}
