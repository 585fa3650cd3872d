import { FrameClock, GpuTimer, TIME_ELAPSED } from '../kernel/frames/index.ts';
import type { Runtime } from '../kernel/runtime/index.ts';
import { intercept } from '../kernel/support/index.ts';
import type { AutoOptions } from './api.ts';
import type { Sample } from './gauge.ts';

/** In milliseconds. */
const JITTER = 2;
/** A game that lets animation frames go by, but draws again within this many milliseconds, is capping itself. */
const LONGEST_CAP = 100;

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
export function sampleFrames(runtime: Runtime, source: AutoOptions['gpu'], listener: SampleListener): () => void {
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
  let offered: number | undefined;
  let gameIsFirst = false;
  let isListening = false;
  let isStopped = false;

  // A slow frame and a frame that the game had no need of look alike, but only the second passes up an offer.
  function onOffer(time: number): void {
    isListening = false;
    if (!frame) return;
    // If the game's callback comes after this one, only the next offer shows that it let this one go.
    const passedUp = gameIsFirst ? time : (offered ?? clock.start);
    gameIsFirst ||= time <= clock.start;
    offered = time;
    if (passedUp - clock.start <= pace() + JITTER) return listen();
    frame.waited = true;
    // The game may never draw again, and then the page must not keep it alive.
    page?.removeEventListener('visibilitychange', onVisibilityChange);
  }

  function listen(): void {
    if (isListening) return;
    isListening = true;
    globalThis.requestAnimationFrame?.(onOffer);
    page?.addEventListener('visibilitychange', onVisibilityChange);
  }

  function onVisibilityChange(): void {
    if (frame) frame.away = true;
  }

  function takeFrame(now: number): void {
    const elapsed = now - clock.start;
    const frames = ++unclocked;
    if (elapsed !== 0) unclocked = 0;
    if (!frame || frame.away) return onResume();
    // A frame that threw never ended.
    if (!elapsed || Number.isNaN(clock.cpu) || (frame.waited && elapsed > LONGEST_CAP)) return;
    // A coarse clock may not move for several frames, which then share its next step. One that chose to wait was not late.
    const interval = Math.min(elapsed / frames, frame.waited ? budget() : Infinity);
    const share = { interval, cpu: clock.cpu / frames, gpu: clock.gpu > 0 ? clock.gpu : undefined };
    for (let left = frames; left; left--) onFrame(share);
  }

  const unwatch = runtime.frames.watch({
    begin() {
      const now = performance.now();
      clock.next(now, () => takeFrame(now));
      if (isStopped) return;
      frame = { away: page?.hidden || page?.readyState === 'loading' };
      offered = undefined;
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
