// What a game sees of the governor.
import type { Tier } from '../kernel/cvars/index.ts';

/** How far Auto may move one setting from what the config gives it. `false` leaves it alone. */
export type Range<T> = { min?: T; max?: T } | false;

export interface Bounds {
  /** From 50 to 100 percent by default. */
  'r.ScreenPercentage'?: Range<number>;
  /** The tiers whose limits on pixels and textures it may use. The tier itself never moves. */
  'r.QualityTier'?: Range<Tier>;
  /** From the lowest level up to Epic (3) by default. */
  [group: `sg.${string}`]: Range<number> | undefined;
}

/** The true figure is likely (95%) within `noise` of `value`. */
export interface Measured {
  value: number;
  noise: number;
}

/** What each level of each group took, in milliseconds a frame. `ProfileScalability export` prints one. */
export interface Prices {
  groups: { name: string; levels: { level: number; time: Measured; cpu?: Measured; gpu?: Measured }[] }[];
}

export interface AutoOptions {
  /** 60 by default. The display's rate and `t.MaxFPS` can only lower it. */
  targetFps?: number;
  bounds?: Bounds;
  /** The game's context, to time frames on; or a function that gives a recent frame's GPU milliseconds, if known. */
  gpu?: WebGL2RenderingContext | (() => number | undefined);
  /** Measured costs, which say which groups are worth moving. */
  prices?: Prices;
}

export interface AutoStatus {
  /** Whether it is judging frames now. */
  running: boolean;
  /** Why it is not running or, while it runs, its last decision. */
  reason: string;
  /** The frame rate that it aims for. */
  targetFps: number;
}

/** A game's governor. Its functions work unbound. */
export interface Auto {
  status(this: void): AutoStatus;
  /** Calls the listener whenever the status changes. Returns how to stop. */
  subscribe(this: void, listener: (status: AutoStatus) => void): () => void;
  /** Stops, and takes back every step. */
  stop(this: void): void;
  /** Starts again after `stop()`. */
  start(this: void): void;
  /** Keeps the settings as they are and ignores frames, as for a loading screen. Returns how to go on. */
  pause(this: void, reason?: string): () => void;
  /** Replaces what it believes the levels cost. */
  usePrices(this: void, prices: Prices): void;
}
