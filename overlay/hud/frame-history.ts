import { sum } from '../../core/kernel/support/index.ts';
import type { FrameSample } from '../probe/index.ts';

/** In milliseconds, but for `fps`. What is not known is `NaN`. */
export interface Recent {
  fps: number;
  frame: number;
  slowestFrame: number;
  cpu: number;
  gpu: number;
}

export interface Steadiness {
  frames: number;
  /** Milliseconds that 95 frames in 100 stay within. */
  percentile95: number;
  /** The frame rate over the slowest hundredth of the frames. */
  onePercentLow: number;
  /** Frames that took more than twice the median, and twice what the cap allows. */
  hitches: number;
}

export interface FrameHistory {
  /** Allocates nothing. */
  add(this: void, sample: Pick<FrameSample, 'interval' | 'cpu' | 'gpu'>): void;
  /** Of the frames since the last call, if there were any. */
  takeRecent(): Recent | undefined;
  /** Of the frames since `restart()`. A `maxFps` of 0 is no cap. */
  steadiness(maxFps?: number): Steadiness;
  /** Drops the recorded frames, as after a change of settings. */
  restart(): void;
}

const LENGTH = 1000;
/** After a restart, this many samples still hold time from before it: a frame is added only as the next begins. */
const STRADDLING = 2;

const quantile = (sorted: Float32Array, share: number): number => sorted[Math.ceil(sorted.length * share) - 1] ?? NaN;

/** The times of the last thousand frames. */
export function createFrameHistory(): FrameHistory {
  const intervals = new Float32Array(LENGTH);
  const cpu = new Float32Array(LENGTH);
  const gpu = new Float32Array(LENGTH);
  let added = 0;
  let taken = 0;
  let steadyFrom = 0;

  /** The known figures among the last `count`, sorted. */
  function last(ring: Float32Array, count: number): Float32Array {
    const values = new Float32Array(Math.min(count, LENGTH));
    for (let back = 0; back < values.length; back++) values[back] = ring[(added - 1 - back) % LENGTH]!;
    return values.filter((value) => value >= 0).sort();
  }

  return {
    add(sample) {
      const at = added++ % LENGTH;
      intervals[at] = sample.interval;
      cpu[at] = sample.cpu;
      gpu[at] = sample.gpu;
    },
    takeRecent() {
      const count = added - taken;
      if (!count) return undefined;
      taken = added;
      const frames = last(intervals, count);
      const busy = last(cpu, count);
      const frame = sum(frames) / frames.length;
      return {
        fps: 1000 / frame,
        frame,
        slowestFrame: quantile(frames, 1),
        cpu: sum(busy) / busy.length,
        // A median, because a timer query is sometimes far off.
        gpu: quantile(last(gpu, count), 0.5),
      };
    },
    restart: () => void (steadyFrom = added + STRADDLING),
    steadiness(maxFps = 0) {
      const frames = last(intervals, Math.max(0, added - steadyFrom));
      const slowest = frames.subarray(-Math.ceil(frames.length / 100));
      // A cap of 45 on a 60 Hz display makes every third frame twice as long, by design.
      const usual = Math.max(quantile(frames, 0.5), maxFps && 1000 / maxFps);
      return {
        frames: frames.length,
        percentile95: quantile(frames, 0.95),
        onePercentLow: (1000 * slowest.length) / sum(slowest),
        hitches: frames.filter((frame) => frame > 2 * usual).length,
      };
    },
  };
}
