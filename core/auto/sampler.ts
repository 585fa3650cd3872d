import { FrameClock, GpuTimer, TIME_ELAPSED, type Frames } from '../kernel/frames/index.ts';
import { intercept } from '../kernel/support/index.ts';
import type { AutoOptions } from './api.ts';
import type { Sample } from './gauge.ts';
import { GAUGE } from './tuning.ts';

export interface SampleListener {
  /** The least interval that `t.MaxFPS` allows. */
  pace(this: void): number;
  /** The interval that frames are held to. */
  budget(this: void): number;
  /** Hears of each frame as the next begins, unless the game rested or the page was hidden or loading meanwhile. */
  onFrame(this: void, frame: Sample): void;
  /** The first frame begins, or the first since the page was away. */
  onResume(this: void): void;
}

/** A context runs one timer query at a time, so the game's own takes the place of Auto's, and that frame goes untimed. */
function yieldToGame(timer: GpuTimer, gl: WebGL2RenderingContext): () => void {
  if (!timer.api || !('beginQuery' in gl)) return () => {};
  return intercept(gl, 'beginQuery', (begin, target, query) => {
    if (target === TIME_ELAPSED && timer.running && !timer.isCalling) {
      timer.standAside();
      timer.pageBegan(query);
    }
    begin(target, query);
  });
}

/** Measures a game's frames. Returns how to stop. */
export function sampleFrames(frames: Frames, source: AutoOptions['gpu'], listener: SampleListener): () => void {
  const { pace, budget, onFrame, onResume } = listener;
  // A worker has no document, and may have no animation frames.
  const page = globalThis.document as Document | undefined;
  const timer = typeof source === 'object' ? new GpuTimer(source) : undefined;
  const stopYielding = timer && yieldToGame(timer, source as WebGL2RenderingContext);
  const clock = new FrameClock(timer);
  let frame: { waited?: boolean; away?: boolean } | undefined;
  /** How many frames have begun since the clock last moved. */
  let unclocked = 0;
  /** The time of the last animation frame since this frame began. */
  let lastSeen: number | undefined;
  let gameIsFirst = false;
  let isListening = false;
  let isStopped = false;

  // A slow game and an idle one both have long frames, but only the idle one skips animation frames.
  function onAnimationFrame(time: number): void {
    isListening = false;
    if (!frame) return;
    // If the game's callback comes after this one, only the next animation frame shows that it skipped this one.
    const skipped = gameIsFirst ? time : (lastSeen ?? clock.start);
    gameIsFirst ||= time <= clock.start;
    lastSeen = time;
    if (skipped - clock.start <= pace() + GAUGE.jitterMs) return listen();
    frame.waited = true;
    // The game may never draw again, and then the page must not keep it alive.
    page?.removeEventListener('visibilitychange', onVisibilityChange);
  }

  function listen(): void {
    if (isListening) return;
    isListening = true;
    globalThis.requestAnimationFrame?.(onAnimationFrame);
    page?.addEventListener('visibilitychange', onVisibilityChange);
  }

  function onVisibilityChange(): void {
    if (frame) frame.away = true;
  }

  function takeFrame(now: number): void {
    const elapsed = now - clock.start;
    const count = ++unclocked;
    if (elapsed !== 0) unclocked = 0;
    if (!frame || frame.away) return onResume();
    // A frame that threw never ended.
    if (!elapsed || Number.isNaN(clock.cpu) || (frame.waited && elapsed > GAUGE.ownCapMs)) return;
    // A coarse clock may not move for several frames, which then share its next step. One that chose to wait was not late.
    const interval = Math.min(elapsed / count, frame.waited ? budget() : Infinity);
    const share = { interval, cpu: clock.cpu / count, gpu: clock.gpu > 0 ? clock.gpu : undefined };
    for (let left = count; left; left--) onFrame(share);
  }

  const unwatch = frames.watch({
    begin() {
      const now = performance.now();
      clock.next(now, () => takeFrame(now));
      if (isStopped) return;
      frame = { away: page?.hidden || page?.readyState === 'loading' };
      lastSeen = undefined;
      gameIsFirst = false;
      clock.enter();
    },
    end() {
      if (!frame) return;
      clock.leave();
      if (typeof source === 'function') clock.gpu = source() ?? NaN;
      listen();
    },
  });
  return () => {
    isStopped = true;
    frame = undefined;
    unwatch();
    stopYielding?.();
    timer?.dispose();
    page?.removeEventListener('visibilitychange', onVisibilityChange);
  };
}
