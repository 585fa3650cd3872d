// The one place that replaces `requestAnimationFrame`. Gates hold callbacks back, watchers time them, and a driver
// stands in for the display. The page has its own function back when the last of them has gone.
import { intercept } from '../support/index.ts';

/** Runs an animation frame callback, or returns false to have it tried again in the next animation frame. */
export type Attempt = (now: number) => boolean;

/** Told of each request. Returns what to attempt in place of `run`, or `run` itself to let it pass. */
export type Gate = (run: Attempt, callback: FrameRequestCallback) => Attempt;

export interface Watcher {
  /** Once for each animation frame, whether or not the page asked for it, before any callback that can be seen. */
  tick(now: number): void;
  /** Round each of those callbacks, gates included. `leave` returns whether it was the one that drew. */
  enter(): void;
  leave(): boolean;
}

interface Display {
  request(this: void, callback: FrameRequestCallback): number;
  cancel(handle: number): void;
}

let display: Display | undefined;
let restore: (() => void) | undefined;
let isPermanent = false;
const gates = new Set<Gate>();
const watchers = new Set<Watcher>();
/** The request that now stands for one that was held back, by the handle that the page has. */
const postponed = new Map<number, number>();

const ticks = { count: 0, time: NaN };
let hasRequested = false;
let hasOwnRequest = false;
/** The callback that draws has asked for another frame, so the next tick will come without our asking. */
let pageWillTick = false;

function replace(): void {
  // A server has no animation frames, nor has every worker.
  if (restore || !('requestAnimationFrame' in globalThis)) return;
  display = { request: requestAnimationFrame.bind(globalThis), cancel: cancelAnimationFrame.bind(globalThis) };
  const releaseRequest = intercept(globalThis, 'requestAnimationFrame', (_, callback) => request(callback));
  const releaseCancel = intercept(globalThis, 'cancelAnimationFrame', (_, handle) => cancel(handle));
  restore = () => (releaseRequest(), releaseCancel(), (restore = undefined));
}

function restoreIfUnused(): void {
  // The page must still be able to cancel what was held back.
  if (!isPermanent && !gates.size && !watchers.size && !postponed.size) restore?.();
}

function subscribe<T>(subscribers: Set<T>, subscriber: T): () => void {
  replace();
  subscribers.add(subscriber);
  resumeTicks();
  return () => (subscribers.delete(subscriber), restoreIfUnused());
}

function request(callback: FrameRequestCallback): number {
  if (typeof callback !== 'function') return display!.request(callback);
  const run: Attempt = (now) => (callback(now), true);
  const attempt = [...gates].reduceRight((inner, gate) => {
    const gated = gate(inner, callback);
    return gated === inner ? inner : (now) => (gates.has(gate) ? gated : inner)(now);
  }, run);
  if (attempt === run && !watchers.size) return display!.request(callback);

  function retry(now: number): void {
    postponed.delete(handle);
    if (!attempt(now)) postponed.set(handle, schedule(retry));
    restoreIfUnused();
  }
  const handle = schedule(retry);
  return handle;
}

function cancel(handle: number): void {
  display!.cancel(postponed.get(handle) ?? handle);
  postponed.delete(handle);
  resumeTicks();
  restoreIfUnused();
}

function schedule(callback: FrameRequestCallback): number {
  const requestedAt = ticks.count;
  hasRequested = true;
  return display!.request((now) => {
    tick(now, requestedAt);
    const told = [...watchers];
    hasRequested = false;
    for (const watcher of told) watcher.enter();
    try {
      callback(now);
    } finally {
      pageWillTick = told.filter((watcher) => watcher.leave()).length > 0 && hasRequested;
      ensureTick();
    }
  });
}

/** Two frames can have one timestamp. But what was requested since the last tick cannot be part of it. */
function tick(now: number, requestedAt: number): void {
  if (now === ticks.time && requestedAt < ticks.count) return;
  ticks.time = now;
  ticks.count++;
  for (const watcher of watchers) watcher.tick(now);
}

function resumeTicks(): void {
  pageWillTick = hasRequested = false;
  ensureTick();
}

/** A loop of our own serves pages that draw on a timer, on demand, or in callbacks that cannot be seen. */
function ensureTick(): void {
  if (!watchers.size || pageWillTick || hasOwnRequest || !display) return;
  const requestedAt = ticks.count;
  hasOwnRequest = true;
  display.request((now) => {
    hasOwnRequest = false;
    tick(now, requestedAt);
    ensureTick();
  });
}

/** Lets a gate hold callbacks back, as a slower display would. None is ever dropped. Returns how to stop. */
export const gateAnimationFrames = (gate: Gate): (() => void) => subscribe(gates, gate);

export const watchAnimationFrames = (watcher: Watcher): (() => void) => subscribe(watchers, watcher);

/** Replaces the function for good, so that later subscribers see a page which keeps its own reference to it. */
export function hookAnimationFrames(): void {
  replace();
  isPermanent = true;
}

/**
 * Takes the display's place for good, before anything has been requested. From then on an animation frame passes only
 * when `runFrame` is called. `requestReal` still asks the browser for one.
 */
export function driveAnimationFrames(): { runFrame(this: void, now: number): void; requestReal: Display['request'] } {
  hookAnimationFrames();
  const requestReal = display!.request;
  const callbacks = new Map<number, FrameRequestCallback>();
  let lastHandle = 0;
  display = {
    request: (callback) => (callbacks.set(++lastHandle, callback), lastHandle),
    cancel: (handle) => void callbacks.delete(handle),
  };
  function runFrame(now: number): void {
    const lastDue = lastHandle;
    for (const [handle, callback] of callbacks) {
      if (handle > lastDue) break;
      callbacks.delete(handle);
      try {
        callback(now);
      } catch (error) {
        reportError(error);
      }
    }
  }
  return { runFrame, requestReal };
}
