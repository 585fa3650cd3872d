import type { Cvar } from './api.ts';
import { createFramePacer } from './frame-pacer.ts';
import type { Scheduler } from './scheduler.ts';

/** The frame calls. The game may make them, an adapter may make them round the game's loop, or both. */
export interface Frames {
  shouldRender(this: void, now?: number): boolean;
  begin(this: void): void;
  end(this: void): void;
  /** Who asks whether frames are due: the game itself, or else an adapter. */
  pacedBy?: 'game' | 'adapter';
  /** `shouldRender`, for an adapter. */
  isDue(now: number): boolean;
  /**
   * For an adapter: runs one turn of the game's loop, if it is due, and says whether it was. A turn holds one frame,
   * from the first `begin()` in it to its end, whatever calls the game makes inside. So do turns with one timestamp.
   */
  runTurn(now: number, turn: () => void): boolean;
}

export function createFrames(scheduler: Scheduler, maxFps: Cvar): Frames {
  const pace = createFramePacer();
  // Fields of an object hold fractions without allocating.
  const times = { turn: NaN, lastFrame: NaN };
  let inTurn = false;

  const frames: Frames = {
    shouldRender(now) {
      frames.pacedBy = 'game';
      // A loop that is started with a bare call has no timestamp for its first frame.
      return inTurn || pace(Number.isFinite(now) ? now! : performance.now(), maxFps.value as number);
    },
    begin() {
      if (inTurn && times.lastFrame === times.turn) return scheduler.flush();
      times.lastFrame = inTurn ? times.turn : NaN;
      scheduler.beginFrame();
    },
    end() {
      if (!inTurn) scheduler.endFrame();
    },
    isDue(now) {
      frames.pacedBy ??= 'adapter';
      return pace(now, maxFps.value as number);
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
        scheduler.endFrame();
      }
      return true;
    },
  };
  return frames;
}
