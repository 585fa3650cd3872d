import { createFramePacer } from '../../core/runtime/frame-pacer.ts';
import { wrap } from '../probe/hook.ts';

/** Holds the page's animation frame callbacks back until one is due. Returns how to set the cap; 0 is none. */
export function hookFrameCap(): (maxFps: number) => void {
  const pace = createFramePacer();
  /** The request that now stands for one that was held back, by the handle that the page has. */
  const postponed = new Map<unknown, unknown>();
  const tick = { time: NaN, isDue: true };
  let cap = 0;

  function isDue(now: number): boolean {
    if (now !== tick.time) tick.isDue = pace(now, cap);
    tick.time = now;
    return tick.isDue;
  }

  function requestWhenDue(
    request: (callback: FrameRequestCallback) => unknown,
    callback: FrameRequestCallback,
  ): unknown {
    const handle = request(function attempt(now) {
      if (!isDue(now)) return void postponed.set(handle, request(attempt));
      postponed.delete(handle);
      callback(now);
    });
    return handle;
  }

  wrap(
    globalThis,
    'requestAnimationFrame',
    (original) =>
      function (callback) {
        if (!cap || typeof callback !== 'function') return original.call(this, callback);
        return requestWhenDue(original.bind(this), callback as FrameRequestCallback);
      },
  );
  wrap(
    globalThis,
    'cancelAnimationFrame',
    (original) =>
      function (handle) {
        original.call(this, postponed.get(handle) ?? handle);
        postponed.delete(handle);
      },
  );
  return (maxFps) => void (cap = maxFps);
}
