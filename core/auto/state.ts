// All that the policy knows. It is plain data, and is replaced, never changed.
import type { Reading } from './gauge.ts';
import { ANCHOR, type Position, type Reach, type Work } from './moves.ts';
import { CLIMB, LIMIT, MODEL } from './tuning.ts';

/** `from` is where the last step that helped led, and `before` the reading that caused the latest. */
export interface Descent {
  from: Position;
  before: Reading;
  until: number;
}

export type Phase =
  | { name: 'holding' }
  | ({ name: 'lowering' } & Descent)
  | ({ name: 'testing for a cap'; ifNoCap: Position } & Descent)
  | { name: 'trying a wider scale'; from: Position; until: number; isRetry: boolean };

/** What is worth keeping for the next visit. `cpu` tells a lighter day, and `cap` is the interval of one in force. */
export interface Outcome extends Position {
  cpu: number;
  cap?: number;
}

export interface State {
  phase: Phase;
  /** Seconds of frames that were not late. Every other time is on this clock. */
  now: number;
  /** The rate that was asked for. */
  fps: number;
  reach: Reach;
  position: Position;
  /** The position, kept while it is out of reach, as during a game state whose variant allows less. */
  wanted: Position;

  // What `limits.ts` has learned of the rate that can be had.
  /** A rate that no setting improves on. `beaten` counts the readings in a row that were faster. */
  limit?: { kind: 'cap' | 'overload'; interval: number; cpu: number; since: number; beaten: number };
  reviews: { done: number; byScale: number };
  /** An interval that lower levels are known not to shorten. */
  levelsRuledOutAt?: number;
  /** Once frames have kept the target, the CPU time with which they last did, or 0 if the scene has changed since. */
  onTargetCpu?: number;
  wasOverloaded?: boolean;

  // What `climbs.ts` has learned of the room above.
  /** The readings within the horizon, with their work as it would be at the latest's position. An untimed GPU's is 0. */
  history: (Work & { time: number; at: Position })[];
  levelCost: Work;
  calmSince: number;
  wait: Record<keyof Position, number>;
  lastVisit?: Outcome;
  lastLevelMove: { time: number; isUp: boolean };
  /** What held before the last climb in levels. */
  lastGood: Position;
  /** The narrowest scale that was late at each of the levels, and the last levels that were too much for the GPU. */
  tooWide: Record<number, number>;
  tooHigh: number;
  lastFailedTrial: number;
}

export const HOLDING: Phase = { name: 'holding' };
export const NO_FAILURES = { tooWide: {}, tooHigh: Infinity };

export const INITIAL: State = {
  phase: HOLDING,
  now: 0,
  fps: 60,
  reach: { levels: [0], scale: [1] },
  position: ANCHOR,
  wanted: ANCHOR,
  reviews: { done: 0, byScale: LIMIT.review.byScale },
  history: [],
  levelCost: { cpu: MODEL.levelCost.guess, gpu: MODEL.levelCost.guess },
  calmSince: 0,
  wait: { scale: CLIMB.wait.late, levels: CLIMB.wait.levels },
  lastLevelMove: { time: 0, isUp: false },
  lastGood: ANCHOR,
  ...NO_FAILURES,
  lastFailedTrial: -Infinity,
};
