export interface Display {
  /** In physical pixels. */
  width: number;
  height: number;
  /** Physical pixels to a CSS pixel. */
  pixelRatio?: number;
}

export type Power = 'docked' | 'battery';

/** What is known of a device. Whatever is missing is unknown. */
export interface DeviceFacts {
  renderer?: string;
  maxTexture?: number;
  handheld?: boolean;
  model?: string;
  /** The exact figure in GiB, which only a game with a native shell can know. */
  memory?: number;
  /** `navigator.deviceMemory`, which is rounded to a power of two. */
  deviceMemory?: number;
  userAgent?: string;
  /** `Android`, `iOS`, `ChromeOS`, `Windows`, `macOS` or `Linux`. */
  platform?: string;
  display?: Display;
  power?: Power;
}

/** Later facts replace earlier ones, but an unknown one replaces nothing. A lost WebGL context answers `null`. */
export const mergeFacts = (...all: (DeviceFacts | undefined)[]): DeviceFacts =>
  Object.fromEntries(all.flatMap((facts) => Object.entries(facts ?? {})).filter(([, fact]) => (fact ?? null) !== null));

export const is4K = ({ width, height }: Display): boolean =>
  Math.max(width, height) >= 3840 && Math.min(width, height) >= 2160;
