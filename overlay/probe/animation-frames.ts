import { observe, wrap } from './hook.ts';

export interface TickListener {
  /** Once for each animation frame, before any callback of the page that can be seen. */
  tick(now: number): void;
  /** Round each of those callbacks. `leave` returns whether it was the one that drew. */
  enter(): void;
  leave(): boolean;
}

/** Returns how to start; that returns how to stop. While stopped, the page's callbacks are not even wrapped. */
export function hookAnimationFrames(listener: TickListener): () => () => void {
  const request = globalThis.requestAnimationFrame?.bind(globalThis) as typeof requestAnimationFrame | undefined;
  // A field holds a fraction without allocating.
  const last = { tick: NaN };
  let running = false;
  let hasRequested = false;
  /** The callback that draws has asked for another frame, so the next tick will come without our asking. */
  let pageWillTick = false;
  let weWillTick = false;

  function tick(now: number): void {
    if (now === last.tick) return;
    last.tick = now;
    listener.tick(now);
  }

  /** Our own loop serves pages that draw on a timer, on demand, or in callbacks that cannot be seen. */
  function ensureTick(): void {
    if (!running || pageWillTick || weWillTick) return;
    weWillTick = true;
    request?.(ownTick);
  }

  function ownTick(now: number): void {
    weWillTick = false;
    ensureTick();
    if (running) tick(now);
  }

  const watched =
    (callback: FrameRequestCallback): FrameRequestCallback =>
    (now) => {
      if (!running) return callback(now);
      tick(now);
      hasRequested = false;
      listener.enter();
      try {
        callback(now);
      } finally {
        pageWillTick = listener.leave() && hasRequested;
        ensureTick();
      }
    };

  // A loop passes the same function every time, so it gets the same wrapper.
  const wrappers = new WeakMap<FrameRequestCallback, FrameRequestCallback>();
  wrap(
    globalThis,
    'requestAnimationFrame',
    (original) =>
      function (given) {
        if (!running || typeof given !== 'function') return original.call(this, given);
        const callback = given as FrameRequestCallback;
        if (!wrappers.has(callback)) wrappers.set(callback, watched(callback));
        hasRequested = true;
        return original.call(this, wrappers.get(callback));
      },
  );

  function doubtPage(): void {
    pageWillTick = hasRequested = false;
    ensureTick();
  }
  observe(globalThis, { cancelAnimationFrame: doubtPage });

  return () => {
    running = true;
    doubtPage();
    return () => void (running = false);
  };
}
