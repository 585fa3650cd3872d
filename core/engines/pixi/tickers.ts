import type { Ticker } from 'pixi.js';
import type { Cvar } from '../../kernel/runtime/index.ts';
import { intercept, patchMethod } from '../../kernel/support/index.ts';
import { undoAll, type Loop, type Quality, type Undo } from '../kit/index.ts';

/** Makes each tick a frame, and holds the ticker to `t.MaxFPS`. */
export function paceTicker({ frames }: Quality, loop: Loop, ticker: Ticker): Undo {
  let hasBegun = false;
  // The game may have a cap of its own on the ticker, so only a listener knows that a frame has come.
  function begin(): void {
    hasBegun = true;
    frames.begin();
  }
  ticker.add(begin, undefined, Number.MAX_VALUE);

  return undoAll(
    // `ticker.maxFPS` rounds intervals down, and so drops frames when it equals the refresh rate.
    intercept(ticker, 'update', (update, now = performance.now()) => {
      hasBegun = false;
      if (ticker.started) return loop.runTurn(now, () => update(now));
      // A game that steps a stopped ticker by hand means every step.
      try {
        update(now);
      } finally {
        if (hasBegun) frames.end();
      }
    }),
    () => ticker.remove(begin),
  );
}

/**
 * A ticker cuts a long frame's `deltaMS` short, so that a stall does not throw the game forward. The wait that the cap
 * adds is no stall. This covers every ticker, since any of them may be the loop that draws.
 */
export function keepTickersInTime(tickers: Ticker, maxFps: Cvar<number>): Undo {
  let isActive = true;
  const restore = patchMethod(
    tickers,
    'update',
    (update) =>
      function (now) {
        // `minFPS` is the public form, but it does not take back exactly what it gave.
        const clamp = this as unknown as { _maxElapsedMS: number };
        const own = clamp._maxElapsedMS;
        const lent = (clamp._maxElapsedMS += isActive && maxFps.value ? 1000 / maxFps.value : 0);
        try {
          update.call(this, now);
        } finally {
          if (clamp._maxElapsedMS === lent) clamp._maxElapsedMS = own;
        }
      },
  );
  return undoAll(() => (isActive = false), restore);
}
