// An audited page lives on a clock that moves by frames, so that a slow machine plays the same frames as a fast one.
import { AUDIT_FRAME_TIME } from '../../core/devtools/protocol/index.ts';
import { observe, observeResults, tally, wrap } from '../probe/index.ts';

/** Each reading of the clock moves it this far, so that a loop that waits for it ends. */
const READING_TIME = 0.001;

/** The longest timer that is taken for a splash screen's, in milliseconds. */
const LONGEST_SPLASH = 5000;

export interface Time {
  /** Runs a frame at once. */
  runFrame(): void;
  /** From now on, frames pass only by `step`. */
  hold(): void;
  /** Resolves when one more frame has passed. */
  step(): Promise<void>;
}

/** Mulberry32. */
export function seedRandom(): void {
  let state = 1;
  Math.random = () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

export function takeOverTime(): Time {
  const request = requestAnimationFrame.bind(globalThis);
  const later = setTimeout.bind(globalThis);
  const realNow = performance.now.bind(performance);
  const callbacks = new Map<number, FrameRequestCallback>();
  const epoch = Date.now();
  let lastId = 0;
  let frameTime = 0;
  let now = 0;
  let lastRealTime = -Infinity;
  let isHeld = false;
  let stepped: (() => void) | undefined;

  performance.now = () => (now += READING_TIME);
  Date.now = () => Math.floor(epoch + performance.now());
  globalThis.requestAnimationFrame = (callback) => (callbacks.set(++lastId, callback), lastId);
  globalThis.cancelAnimationFrame = (id) => void callbacks.delete(id);

  function runFrame(): void {
    now = frameTime = Math.max(now, frameTime + AUDIT_FRAME_TIME);
    const lastDue = lastId;
    for (const [id, callback] of callbacks) {
      if (id > lastDue) break;
      callbacks.delete(id);
      try {
        callback(frameTime);
      } catch (error) {
        reportError(error);
      }
    }
  }

  request(function pump() {
    request(pump);
    if ((isHeld && !stepped) || realNow() - lastRealTime < AUDIT_FRAME_TIME) return;
    lastRealTime = realNow();
    runFrame();
    if (stepped) later(stepped);
    stepped = undefined;
  });

  // A loop on a timer would draw several times between two of these frames, so each of its turns ends a frame too.
  function endingFrame(handler: (...args: unknown[]) => void) {
    return (...args: unknown[]): void => {
      const before = tally.draws;
      handler(...args);
      if (tally.draws > before) runFrame();
    };
  }
  for (const name of ['setTimeout', 'setInterval']) {
    wrap(
      globalThis,
      name,
      (original) =>
        (handler, ...rest) =>
          original(typeof handler === 'function' ? endingFrame(handler as never) : handler, ...rest),
    );
  }

  // A slow machine would outlast a splash screen, so a quick one has to as well.
  const startTimers = new Map<unknown, number>();
  observeResults(globalThis, {
    setTimeout(id: number, _handler: 0, delay: number) {
      if (!isHeld && delay > AUDIT_FRAME_TIME && delay <= LONGEST_SPLASH)
        startTimers.set(id, realNow() + Number(delay));
    },
  });
  observe(globalThis, { clearTimeout: (id: number) => void startTimers.delete(id) });

  return {
    runFrame,
    hold: () => void (isHeld = true),
    async step() {
      const splashLeft = Math.max(0, ...startTimers.values()) - realNow();
      if (isHeld && splashLeft > 0) await new Promise((resolve) => later(resolve, splashLeft));
      return new Promise((resolve) => (stepped = resolve));
    },
  };
}
