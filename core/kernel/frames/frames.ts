// A game's frames: which are due, who is told of them, and that changes are applied between them and never inside one.
import { createFramePacer } from './frame-pacer.ts';

type Log = (level: 'error', message: string, error: unknown) => void;

/** A game's frames. The game may mark them, an adapter may mark them round the game's loop, or both. */
export interface Frames {
  /** Calls the listener as each frame begins and ends. Returns how to stop. */
  watch(this: void, listener: FrameListener): () => void;
  begin(this: void): void;
  end(this: void): void;
  /** Whether a frame at this time is due under `t.MaxFPS`. */
  isDue(now: number): boolean;
  /**
   * Runs one turn of the game's loop, if it is due, and says whether it was. A turn holds one frame, from the first
   * `begin()` in it to its end, whatever calls the game makes inside. So do turns with one timestamp.
   */
  runTurn(now: number, turn: () => void): boolean;
  /** Who asks whether frames are due: the game itself, or else an adapter. Until one does, `t.MaxFPS` holds nothing. */
  pacedBy?: 'game' | 'adapter';
}

/** The core's own side of them. */
export interface FrameSource extends Frames {
  /** `isDue`, for the game itself. */
  shouldRender(this: void, now?: number): boolean;
  /** When the latest frames began, oldest first, on the clock of `performance.now()`. */
  starts(): number[];
  /** Asks for an apply before the next frame. */
  requestApply(this: void): void;
  /** Applies now, if anything is waiting and no frame is under way. */
  flush(this: void): void;
}

/** Told when a frame has begun, after its apply, and when it ends. */
export interface FrameListener {
  begin(): void;
  end(): void;
}

/** How long a change waits for `beginFrame()` in a game that has a frame loop, before it is taken to be paused. */
const FRAME_WAIT = 100;
/** How much longer it waits for `endFrame()`, before the frame is taken to have thrown and ended the loop. */
const END_WAIT = 1000;
const KEPT_STARTS = 256;

export function createFrames(apply: () => void, maxFps: () => number, log: Log, signal: AbortSignal): FrameSource {
  const pace = createFramePacer();
  // Fields of an object hold fractions without allocating.
  const times = { turn: NaN, lastFrame: NaN };
  const starts = new Float64Array(KEPT_STARTS);
  let nextStart = 0;
  let waiting = false;
  let applying = false;
  let inFrame = false;
  let inTurn = false;
  let hasFrames = false;
  let timer: ReturnType<typeof setTimeout> | undefined;
  // Replaced, never changed, so that a frame can walk it without copying.
  let listeners: FrameListener[] = [];

  function cancelTimer(): void {
    clearTimeout(timer);
    timer = undefined;
  }

  function requestApply(): void {
    waiting = true;
    if (!signal.aborted) timer ??= setTimeout(noFrameCame, hasFrames ? FRAME_WAIT : 0);
  }

  function noFrameCame(): void {
    cancelTimer();
    if (inFrame) timer = setTimeout(noEndCame, END_WAIT);
    else flush();
  }

  function noEndCame(): void {
    inFrame = false;
    noFrameCame();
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
  const frames: FrameSource = {
    requestApply,
    flush,
    starts: () => [...starts].filter(Boolean).sort((a, b) => a - b),
    shouldRender(now) {
      frames.pacedBy = 'game';
      // A loop that is started with a bare call has no timestamp for its first frame.
      return inTurn || pace(Number.isFinite(now) ? now! : performance.now(), maxFps());
    },
    begin() {
      if (inTurn && times.lastFrame === times.turn) return;
      times.lastFrame = inTurn ? times.turn : NaN;
      // A frame that threw never ended.
      inFrame = false;
      hasFrames = true;
      starts[nextStart] = performance.now();
      nextStart = (nextStart + 1) % KEPT_STARTS;
      flush();
      inFrame = true;
      tell('begin');
    },
    end() {
      if (inTurn || !inFrame) return;
      tell('end');
      inFrame = false;
      if (waiting) requestApply();
    },
    isDue(now) {
      frames.pacedBy ??= 'adapter';
      return pace(now, maxFps());
    },
    runTurn(now, turn) {
      if (inTurn) return (turn(), true);
      if (!frames.isDue(now)) return false;
      inTurn = true;
      times.turn = now;
      try {
        turn();
      } finally {
        inTurn = false;
        frames.end();
      }
      return true;
    },
    watch(listener) {
      listeners = [...listeners, listener];
      return () => void (listeners = listeners.filter((other) => other !== listener));
    },
  };
  return frames;
}
