// Finds a game's frames from its draws, whatever drives them, so that `t.MaxFPS`, the HUD and Auto need no calls.
import { gateAnimationFrames, type Attempt } from './animation-frames.ts';
import type { Frames } from './frames.ts';

export interface Loop {
  /** Runs a turn of a loop that the engine itself owns, if one is due. */
  runTurn(this: void, now: number, turn: () => void): void;
  /** Makes a draw to the canvas as part of a frame. */
  present<Result>(draw: () => Result): Result | undefined;
  dispose(this: void): void;
}

/** One call of an animation frame callback. */
interface Call {
  callback: FrameRequestCallback;
  /** The call that requested this one drew. */
  followsDraw: boolean;
  drew: boolean;
  hasFrame: boolean;
  requests: number;
}

/** Draws that come this close together, in milliseconds, belong to a running loop. */
const LOOP_GAP = 100;
/** Until this long after a loop's last frame, a draw from outside the loop does not count as a frame. */
const LOOP_ENDED = 1000;
/** After this many in a row, draws from a timer are taken for a loop and not for a game that draws on demand. */
const STEADY_DRAWS = 10;

/**
 * A callback that was requested by one that drew is the loop's next turn, and waits until it is due. The whole turn waits,
 * since a draw that is left out may be one that the game needs. Returns the call that is running, if one is.
 */
function followAnimationFrames(frames: Frames): { running?: Call; dispose(): void } {
  function gate(run: Attempt, callback: FrameRequestCallback): Attempt {
    const parent = state.running;
    if (parent) parent.requests++;
    return (now) => {
      const call = { callback, followsDraw: !!parent?.drew, drew: false, hasFrame: false, requests: 0 };
      // The frame takes in the game's update too, where this turn is all but sure to draw.
      const willDraw = parent?.followsDraw && parent.drew && (parent.callback === callback || parent.requests === 1);
      let hasRun = false;
      function turn(): void {
        state.running = call;
        try {
          if (willDraw) frames.begin();
          hasRun = run(now);
        } finally {
          state.running = undefined;
        }
      }
      if (call.followsDraw) frames.runTurn(now, turn);
      else turn();
      return hasRun;
    };
  }
  const state: { running?: Call; dispose(): void } = { dispose: gateAnimationFrames(gate) };
  return state;
}

function createLoop(frames: Frames): Loop {
  const animation = followAnimationFrames(frames);
  let inEngineLoop = false;
  /** This task's draws, if they come from outside the loop's animation frames: a timer, an event or an `await`. */
  let stray: { isHeld: boolean; hasFrame: boolean; held: (() => unknown)[] } | undefined;
  const last = { loopFrame: -Infinity, stray: -Infinity, straysInARow: 0 };
  let lastPicture: ReturnType<typeof setTimeout> | undefined;

  const unwatch = frames.watch({
    begin() {
      if (animation.running) animation.running.hasFrame = true;
      if (!stray) last.loopFrame = performance.now();
    },
    end() {},
  });

  /** A timer cannot be held back, so its loop is capped by leaving draws out. */
  function openStray(inAnimationFrame: boolean): void {
    const now = performance.now();
    last.straysInARow = now - last.stray < LOOP_GAP ? last.straysInARow + 1 : 0;
    last.stray = now;
    const isFrame = inAnimationFrame || now - last.loopFrame > LOOP_ENDED;
    // A draw in an event's handler may be for a screenshot.
    const isTimerLoop = isFrame && !inAnimationFrame && !globalThis.event && last.straysInARow > STEADY_DRAWS;
    const isHeld = isTimerLoop && frames.pacedBy !== 'game' && !frames.isDue(now);
    stray = { isHeld, hasFrame: isFrame && !isHeld, held: [] };
    if (stray.hasFrame) frames.begin();
    queueMicrotask(closeStray);
  }

  function closeStray(): void {
    const { hasFrame, held } = stray!;
    stray = undefined;
    if (hasFrame) frames.end();
    // If the loop stops here, its last picture must still be drawn. Several draws would need the state between them.
    if (held.length === 1) lastPicture = setTimeout(held[0]!, LOOP_GAP);
  }

  return {
    runTurn(now, turn) {
      inEngineLoop = true;
      try {
        frames.runTurn(now, turn);
      } finally {
        inEngineLoop = false;
      }
    },
    present(draw) {
      clearTimeout(lastPicture);
      if (inEngineLoop) return draw();
      const call = animation.running;
      if (call) {
        call.drew = true;
        if (call.followsDraw && !call.hasFrame) frames.begin();
        if (call.followsDraw || call.hasFrame) return draw();
      }
      if (!stray) openStray(!!call);
      return stray!.isHeld ? void stray!.held.push(draw) : draw();
    },
    dispose() {
      animation.dispose();
      unwatch();
      clearTimeout(lastPicture);
    },
  };
}

const loops = new WeakMap<Frames, { loop: Loop; users: Set<Loop> }>();

/** A game has one loop, however many renderers draw in it. */
export function followLoop({ frames }: { frames: Frames }): Loop {
  if (!loops.has(frames)) loops.set(frames, { loop: createLoop(frames), users: new Set() });
  const { loop, users } = loops.get(frames)!;
  function dispose(): void {
    if (!users.delete(user) || users.size) return;
    loops.delete(frames);
    loop.dispose();
  }
  const user = { ...loop, dispose };
  users.add(user);
  return user;
}
