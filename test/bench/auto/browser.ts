/** Stands in for a page's clock, animation frames, timers and visibility, until `restore()`. The clock moves in ticks. */
export function simulateBrowser(tick = 0) {
  let callbacks: FrameRequestCallback[] = [];
  let timers: { at: number; run: () => void }[] = [];
  const document = Object.assign(new EventTarget(), { hidden: false });
  const browser = {
    now: 0,
    /** A time as the page is told it. */
    coarsen: (time: number) => (tick ? Math.floor(time / tick) * tick : time),
    /** Offers an animation frame to all but the game. */
    offerFrame(time: number) {
      const due = callbacks;
      callbacks = [];
      for (const callback of due) callback(time);
    },
    runTimers() {
      const due = timers.filter(({ at }) => at <= browser.now);
      if (due.length) timers = timers.filter((timer) => !due.includes(timer));
      for (const { run } of due) run();
    },
    setHidden(hidden: boolean) {
      document.hidden = hidden;
      document.dispatchEvent(new Event('visibilitychange'));
    },
    restore() {
      for (const [name, descriptor] of originals) {
        if (descriptor) Object.defineProperty(globalThis, name, descriptor);
        else Reflect.deleteProperty(globalThis, name);
      }
    },
  };
  const globals = {
    document,
    performance: { now: () => browser.coarsen(browser.now) },
    requestAnimationFrame: (callback: FrameRequestCallback) => callbacks.push(callback),
    setTimeout: (run: () => void, delay = 0) => timers[timers.push({ run, at: browser.now + delay }) - 1],
    clearTimeout: (timer: unknown) => (timers = timers.filter((other) => other !== timer)),
  };
  const originals = Object.keys(globals).map(
    (name) => [name, Object.getOwnPropertyDescriptor(globalThis, name)] as const,
  );
  for (const [name, value] of Object.entries(globals)) {
    Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
  }
  return browser;
}
