import type { FrameListener } from '../protocol.ts';
import type { Log } from './logger.ts';

export interface Scheduler {
  /** Asks for an apply before the next frame. */
  invalidate(this: void): void;
  /** Applies now, if anything is waiting and no frame is under way. */
  flush(this: void): void;
  beginFrame(this: void): void;
  endFrame(this: void): void;
  watchFrames(this: void, listener: FrameListener): () => void;
}

/** How long a change waits for `beginFrame()` in a game that has a frame loop, before it is taken to be paused. */
const FRAME_WAIT = 100;

/** Decides when changes are applied: together, and never inside a frame. */
export function createScheduler(apply: () => void, log: Log, signal: AbortSignal): Scheduler {
  let waiting = false;
  let applying = false;
  let inFrame = false;
  let hasFrames = false;
  let timer: ReturnType<typeof setTimeout> | undefined;
  // Replaced, never changed, so that a frame can walk it without copying.
  let listeners: FrameListener[] = [];

  function cancelTimer(): void {
    clearTimeout(timer);
    timer = undefined;
  }

  function invalidate(): void {
    waiting = true;
    if (!signal.aborted) timer ??= setTimeout(noFrameCame, hasFrames ? FRAME_WAIT : 0);
  }

  function noFrameCame(): void {
    cancelTimer();
    flush();
  }

  function flush(): void {
    if (!waiting || applying || inFrame) return;
    cancelTimer();
    waiting = false;
    applying = true;
    try {
      apply();
    } finally {
      applying = false;
    }
  }

  function tell(event: keyof FrameListener): void {
    const told = listeners;
    for (let index = 0; index < told.length; index++) {
      try {
        told[index]![event]();
      } catch (error) {
        log('error', 'A listener of frames threw.', error);
      }
    }
  }

  signal.addEventListener('abort', cancelTimer);
  return {
    invalidate,
    flush,
    beginFrame() {
      // A frame that threw never ended.
      inFrame = false;
      hasFrames = true;
      flush();
      inFrame = true;
      tell('begin');
    },
    endFrame() {
      if (inFrame) tell('end');
      inFrame = false;
      if (waiting) invalidate();
    },
    watchFrames(listener) {
      listeners = [...listeners, listener];
      return () => void (listeners = listeners.filter((other) => other !== listener));
    },
  };
}
