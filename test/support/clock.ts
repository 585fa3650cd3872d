export interface Clock {
  /** Of the simulated display, in hertz. */
  refreshRate: number;
  /** While this is true, each real animation frame advances the clock by one refresh. */
  isPlaying: boolean;
  /** Runs every timer and animation frame of the next `ms`, each in a task of its own, without waiting for them. */
  advance(ms: number): Promise<void>;
  /** Advances by so many refreshes. */
  step(refreshes?: number): Promise<void>;
  /** Stands for work that takes `ms`: time passes, and the refreshes in it are missed. */
  spend(ms: number): void;
}

declare global {
  /** In a page that was opened with a clock. */
  var clock: Clock;
}

/** Runs in a page before its scripts, and puts its animation frames, timers, `performance.now` and `Date.now` on `clock`. */
export function installClock(isPlaying: boolean) {
  const ROUNDING = 1e-6;
  const realFrame = requestAnimationFrame.bind(window);
  const epoch = Date.now();
  const frames = new Map<number, FrameRequestCallback>();
  const timers = new Map<number, { due: number; call: () => void; interval?: number }>();
  let now = 1000;
  let lastRefresh = now;
  let lastId = 0;
  let advancing = Promise.resolve();

  const inTask = (call: () => void) => scheduler.postTask(call).catch(reportError);

  function addTimer(repeats: boolean, callback: (...args: unknown[]) => void, ms = 0, ...args: unknown[]) {
    // A timer that sets itself again must let time pass.
    const delay = Math.max(1, ms);
    timers.set(++lastId, { due: now + delay, call: () => callback(...args), interval: repeats ? delay : undefined });
    return lastId;
  }

  function nextRefresh() {
    const period = 1000 / clock.refreshRate;
    return lastRefresh + period * Math.max(1, Math.ceil((now - lastRefresh) / period - ROUNDING));
  }

  async function refresh(time: number) {
    lastRefresh = time;
    for (const [id, callback] of Array.from(frames)) await inTask(() => frames.delete(id) && callback(time));
  }

  function fire(id: number) {
    const timer = timers.get(id);
    if (timer?.interval) timer.due = now + timer.interval;
    else timers.delete(id);
    timer?.call();
  }

  async function runUntil(end: number) {
    for (;;) {
      const [id, timer] = [...timers].sort(([, a], [, b]) => a.due - b.due)[0] ?? [];
      const next = Math.min(nextRefresh(), Math.max(now, timer?.due ?? Infinity));
      if (next > end + ROUNDING) break;
      const isRefresh = next === nextRefresh();
      now = Math.max(now, next);
      await (isRefresh ? refresh(next) : inTask(() => fire(id)));
    }
    now = Math.max(now, end);
  }

  window.clock = {
    refreshRate: 60,
    isPlaying,
    advance: (ms) => (advancing = advancing.then(() => runUntil(now + ms))),
    step: (refreshes = 1) => clock.advance((refreshes * 1000) / clock.refreshRate),
    spend: (ms) => void (now += ms),
  };
  performance.now = () => now;
  Date.now = () => epoch + Math.floor(now);
  Object.assign(window, {
    requestAnimationFrame: (callback: FrameRequestCallback) => (frames.set(++lastId, callback), lastId),
    cancelAnimationFrame: (id: number) => void frames.delete(id),
    setTimeout: addTimer.bind(null, false),
    setInterval: addTimer.bind(null, true),
    clearTimeout: (id: number) => void timers.delete(id),
    clearInterval: (id: number) => void timers.delete(id),
  });

  async function play() {
    await advancing;
    if (clock.isPlaying) await clock.step();
    realFrame(() => void play());
  }
  realFrame(() => void play());
}
