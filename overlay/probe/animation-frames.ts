import { observe, wrap } from './hook.ts';

export interface TickListener {
  /** Once for each animation frame, before any callback of the page that can be seen. */
  tick(now: number): void;
  /** Round each of those callbacks. `leave` returns whether it was the one that drew. */
  enter(): void;
  leave(): boolean;
}

/** The requests for one callback that have not run. After a cancel, only timestamps tell its frames apart. */
interface Requests {
  count: number;
  /** How many ticks there had been at the latest. */
  ticks: number;
  run: FrameRequestCallback;
}

/** Returns how to start; that returns how to stop. While stopped, the page's callbacks are not even wrapped. */
export function hookAnimationFrames(listener: TickListener): () => () => void {
  const request = globalThis.requestAnimationFrame?.bind(globalThis) as typeof requestAnimationFrame | undefined;
  // A field holds a fraction without allocating.
  const last = { time: NaN };
  let ticks = 0;
  let running = false;
  let hasRequested = false;
  /** The callback that draws has asked for another frame, so the next tick will come without our asking. */
  let pageWillTick = false;

  function ask(requests: Requests): FrameRequestCallback {
    requests.count++;
    requests.ticks = ticks;
    return requests.run;
  }

  /** Two frames can have one timestamp. But what was asked for since the last tick cannot be part of it. */
  function tick(now: number, requests: Requests): void {
    const isNext = --requests.count === 0 && requests.ticks === ticks;
    if (!running || (now === last.time && !isNext)) return;
    last.time = now;
    ticks++;
    listener.tick(now);
  }

  function watch(run: FrameRequestCallback): Requests {
    const requests: Requests = {
      count: 0,
      ticks,
      run(now) {
        try {
          tick(now, requests);
          run(now);
        } finally {
          ensureTick();
        }
      },
    };
    return requests;
  }

  /** Our own loop serves pages that draw on a timer, on demand, or in callbacks that cannot be seen. */
  const own = watch(() => {});
  function ensureTick(): void {
    if (running && !pageWillTick && !own.count) request?.(ask(own));
  }

  const timed =
    (callback: FrameRequestCallback): FrameRequestCallback =>
    (now) => {
      if (!running) return callback(now);
      hasRequested = false;
      listener.enter();
      try {
        callback(now);
      } finally {
        pageWillTick = listener.leave() && hasRequested;
      }
    };

  // A loop passes the same function every time, so it gets the same wrapper.
  const watched = new WeakMap<FrameRequestCallback, Requests>();
  wrap(
    globalThis,
    'requestAnimationFrame',
    (original) =>
      function (given) {
        if (!running || typeof given !== 'function') return original.call(this, given);
        const callback = given as FrameRequestCallback;
        if (!watched.has(callback)) watched.set(callback, watch(timed(callback)));
        hasRequested = true;
        return original.call(this, ask(watched.get(callback)!));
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
