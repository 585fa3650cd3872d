// An audited page lives on a clock that moves only by refreshes, so that a slow machine plays the same frames as a fast one.
import { REFRESH_RATE } from '../../core/devtools/protocol/index.ts';
import { driveAnimationFrames } from '../../core/kernel/frames/index.ts';
import { tally } from '../probe/index.ts';

const REFRESH_TIME = 1000 / REFRESH_RATE;
/** Games seed and animate by the date, so it is the same in every audit. */
const EPOCH = Date.UTC(2026, 0, 1, 12);
/** After this many readings in one refresh, each moves the clock by `READING_TIME`, so that a loop that waits for it ends. */
const FREE_READINGS = 1000;
const READING_TIME = 0.001;
/** The delays of a timer that is taken for a splash screen's, in milliseconds. */
const SPLASH = { shortest: 100, longest: 5000 };

interface Timer {
  due: number;
  /** For one that repeats. */
  interval?: number;
  call(): void;
  isSplash: boolean;
}

export interface Time {
  /** Runs the timers and the animation frame of the next refresh. */
  refresh(): Promise<void>;
  /** Runs an animation frame at once, with the clock where it is. */
  runFrame(): void;
  /** Until this is called, a long timer is taken for a splash screen's. */
  endStart(): void;
  isStarting(): boolean;
  /** These two pass in real time. */
  realDelay(this: void, milliseconds: number): Promise<void>;
  realFrame(this: void): Promise<void>;
}

/** Lets the page's promises and messages go first. */
export const nextTask = (): Promise<void> => scheduler.postTask(() => {});

function replaceClocks(read: () => number): void {
  const now = (): number => Math.floor(EPOCH + read());
  performance.now = read;
  Object.defineProperty(performance, 'timeOrigin', { value: EPOCH });
  Object.defineProperty(Event.prototype, 'timeStamp', { get: read });
  Object.defineProperty(AnimationTimeline.prototype, 'currentTime', { get: read });
  Date.now = now;
  globalThis.Date = new Proxy(Date, {
    construct: (Real, args, target) => Reflect.construct(Real, args.length ? args : [now()], target),
  });
}

export function takeOverTime(): Time {
  const { runFrame, requestReal } = driveAnimationFrames();
  const later = setTimeout.bind(globalThis);
  const timers = new Map<number, Timer>();
  let lastId = 0;
  let refreshes = 0;
  let now = 0;
  let readings = 0;
  let hasStarted = false;

  function setTimer(repeats: boolean, handler: TimerHandler, timeout?: number, ...args: unknown[]): number {
    // A timer that sets itself again must let time pass.
    const delay = Math.max(1, timeout! | 0);
    timers.set(++lastId, {
      due: now + delay,
      interval: repeats ? delay : undefined,
      // oxlint-disable-next-line no-eval -- This is what a timer does with text.
      call: () => (typeof handler === 'function' ? handler.apply(globalThis, args) : globalThis.eval(handler)),
      isSplash: !hasStarted && !repeats && delay > SPLASH.shortest && delay <= SPLASH.longest,
    });
    return lastId;
  }
  const clearTimer = (id: unknown): void => void timers.delete(Number(id));

  replaceClocks(() => (++readings > FREE_READINGS ? (now += READING_TIME) : now));
  Object.assign(globalThis, {
    setTimeout: setTimer.bind(null, false),
    setInterval: setTimer.bind(null, true),
    requestIdleCallback: (callback: IdleRequestCallback) =>
      setTimer(false, () => {
        const end = now + 1;
        callback({ didTimeout: false, timeRemaining: () => Math.max(0, end - performance.now()) });
      }),
    clearTimeout: clearTimer,
    clearInterval: clearTimer,
    cancelIdleCallback: clearTimer,
  });

  function fire(id: number, timer: Timer): void {
    now = Math.max(now, timer.due);
    if (timer.interval) timers.set(id, { ...timer, due: now + timer.interval });
    else timers.delete(id);
    try {
      timer.call();
    } catch (error) {
      reportError(error);
    }
  }

  /** A loop on a timer draws once in a refresh at most, as if it had to wait for the GPU. */
  async function runTimers(until: number): Promise<void> {
    const older = new Set(timers.values());
    const draws = tally.draws;
    for (;;) {
      const [next] = [...timers]
        .filter(([, timer]) => timer.due <= until && (older.has(timer) || tally.draws === draws))
        .sort(([, a], [, b]) => a.due - b.due);
      if (!next) return;
      fire(...next);
      await nextTask();
    }
  }

  return {
    async refresh() {
      readings = 0;
      refreshes = Math.max(refreshes + 1, Math.ceil(now / REFRESH_TIME));
      await runTimers(refreshes * REFRESH_TIME);
      runFrame((now = Math.max(now, refreshes * REFRESH_TIME)));
    },
    runFrame: () => runFrame(now),
    endStart: () => void (hasStarted = true),
    isStarting: () => [...timers.values()].some(({ isSplash }) => isSplash),
    realDelay: (milliseconds) => new Promise((resolve) => later(resolve, milliseconds)),
    realFrame: () => new Promise((resolve) => requestReal(() => later(resolve))),
  };
}
