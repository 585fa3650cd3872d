// The result of measuring a game's levels. All of it is plain JSON data.
import type { Measured } from '../../core/auto/index.ts';

export interface LevelCost {
  level: number;
  /** Such as `Medium`, or `75%`. */
  label: string;
  /** The figure for the bar, in milliseconds a frame. `PriceList.basis` says what it is. */
  time: Measured;
  interval: Measured;
  cpu: Measured;
  gpu?: Measured;
  draws?: Measured;
  /** Bytes of textures and buffers. */
  memory?: Measured;
  /** `time` minus that of the level before, and whether that is inside the noise. The first level has none. */
  step?: Measured & { withinNoise: boolean };
}

export interface GroupCost {
  /** Such as `sg.ShadowQuality`. */
  name: string;
  /** The level that was in force. */
  current: number;
  /** Lowest first. */
  levels: LevelCost[];
  /** Why the figures may mislead, such as a member that another layer holds. */
  notes: string[];
}

export interface PriceList {
  groups: GroupCost[];
  /** What `time` is, in words. */
  basis: string;
}

export interface Progress {
  done: number;
  total: number;
  /** What is being measured, such as `ShadowQuality@1`. */
  label: string;
}

export interface MeasureOptions {
  /** Names of groups, with or without `sg.`; all of them by default. */
  groups?: string[];
  onProgress?(this: void, progress: Progress): void;
  /** Cancels: every value is restored, and the promise rejects with the signal's reason. */
  signal?: AbortSignal;
}
