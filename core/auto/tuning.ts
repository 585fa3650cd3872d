// Every number that Auto's decisions turn on. `npm run bench -- auto` shows what a change does.

export const GAUGE = {
  tolerance: 0.02, // The share of frames that may be late for ever. It covers a display at 59.94 Hz too.
  maxDebt: { strict: 3.5, lenient: 10 }, // How many frames behind counts as late.
  readingMs: 500,
  settling: { scale: 3, levels: 15 }, // Frames ignored after a move. Shaders may go on compiling for a dozen.
  crawl: { frames: 3, ms: 1500, budgets: 2 }, // Where frames are this slow, a few must be enough to judge by.
  hitch: { budgets: 2.5, cpuLeap: 0.5, gap: 10 }, // Hitches that come within `gap` frames of each other are a load.
  outliers: { ms: 10, share: 0.1 }, // More than jitter, and less than a missed refresh at 60 Hz.
  fastDisplay: { early: 0.9, share: 0.7, late: 0.2 }, // If this share of frames is early, each late one counts in full.
  jitterMs: 2,
  ownCapMs: 100, // A game that skips animation frames, but draws again this soon, is capping itself.
  sizeError: 0.03, // The share by which rounding may put the scene's width off.
};

export const MODEL = {
  aim: 0.9, // The share of the budget that a move aims to fill. The rest is for noise.
  levelCost: { guess: 1.7, min: 1.15, max: 2.5 }, // What one level multiplies work by, and how far to trust a measure.
  scalePower: 1.5, // The GPU's work goes with the scale to this power, since not all of it is paid by the pixel.
  softScale: 0.7, // Below this the picture is visibly soft, so levels go first.
  notable: 1.25, // The least ratio of work that is worth a change.
  leastLevels: { down: 0.6, up: 0.1 }, // A move of levels stalls, so it is this many down, or this share of all up.
};

export const DESCENT = {
  helped: 0.9, // A step helped if it left less than this share of the time.
  oneMissedRefresh: 2.1, // In budgets.
  confirm: { seconds: 1, readings: 3 }, // Frames must be on time this long, and for this many of the late reading.
  testScale: 0.4, // If a sixth of the pixels come no faster, pixels are not the limit.
};

export const LIMIT = {
  slowestMs: { display: 20.5, cap: 43 }, // 50 Hz and 24 Hz, with a little to spare.
  sameRate: 0.1, // Two intervals that differ by less than this share.
  work: { idle: 0.1, busy: 0.95 }, // As shares of a frame.
  sameScene: 0.7, // A scene whose CPU time was at least this share of the present one's.
  fasterCpu: 0.85, // A CPU time below this share of the limit's hints that low-power mode has ended.
  refineSeconds: 1, // The few frames that found a cap measured it poorly, so those of this long after replace them.
  liftReadings: 4,
  review: { seconds: 60, hinted: 15, byScale: 3 }, // Each doubles the wait. The first few leave the levels alone.
};

export const CLIMB = {
  wait: { untried: 7, late: 45, levels: 15 }, // Seconds before a new scale, one that was late, and higher levels.
  backOff: 4, // Each failed retry of a scale, and each move of levels, multiplies the next wait by this.
  unseen: 0.5, // What multiplies the wait when the player would not see the change.
  probation: 20, // Seconds for which late frames are blamed on a climb.
  horizon: { scale: 20, levels: 90 }, // Seconds whose heaviest work must fit. Levels must outlast a quiet spell.
  stride: { timed: 1.05, min: 1.07, max: 1.3 }, // What a climb multiplies the scale by. Only blind ones have a most.
  lull: { share: 0.5, clockMs: 0.5 }, // Work below this share of the recent peak is a menu. A 1 ms clock blurs it.
  workPaced: { from: 0.85, to: 0.97 }, // No display runs at these shares of the budget, so the work sets that pace.
  betterDay: 1.2, // A scale this many times the last visit's shows that the device has more room today.
};

export const LADDER = {
  percentage: { min: 50, max: 100, step: 5 },
  limitStep: 1.06, // The ratio of widths between two rungs beyond the percentage's range.
  ampleGiB: 6.5, // On a handheld with less, the limit on texture size never rises.
  leastPrice: 0.001, // In levels.
  free: 0.02, // A step that moves less than this share of a frame.
  noise: 0.1, // A price whose noise is this share of the frame says nothing.
};
