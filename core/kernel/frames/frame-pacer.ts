/** Timestamps jitter, so a frame that is this many milliseconds early counts as on time. */
const TOLERANCE = 2;

/** The share of an interval by which the schedule may drift to follow the display, such as one at 59.94 Hz. */
const MAX_DRIFT = 0.005;

/** Returns a function that says whether the animation frame at `now` is due, at a cap of `maxFps` (0 for none). */
export function createFramePacer(): (now: number, maxFps: number) => boolean {
  // Fields of an object hold fractions without allocating.
  const schedule = { due: NaN, last: NaN, maxFps: NaN };
  return (now, maxFps) => {
    // Several loops may ask about one frame.
    if (maxFps <= 0 || now === schedule.last) return true;
    const interval = 1000 / maxFps;
    // After a pause or a change of cap the schedule starts afresh, instead of catching up in a burst.
    if (maxFps !== schedule.maxFps || Math.abs(now - schedule.due) > 1.5 * interval) schedule.due = now;
    schedule.maxFps = maxFps;
    const late = now - schedule.due;
    if (late < -TOLERANCE) return false;
    // Counting from the deadline keeps the mean rate. Drifting toward the refreshes keeps jitter from skipping one.
    schedule.due += interval + Math.max(-MAX_DRIFT * interval, Math.min(MAX_DRIFT * interval, late));
    schedule.last = now;
    return true;
  };
}
