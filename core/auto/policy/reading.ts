import { sum } from './knob.ts';

/** One frame, in milliseconds. */
export interface Sample {
  /** From its start to the start of the next. */
  interval: number;
  cpu: number;
  gpu?: number;
  /** The browser offered a frame in between, and the game had nothing to draw. */
  idle?: boolean;
  /** Some of it passed in a hidden tab, or while loading. */
  away?: boolean;
}

/** A short run of frames at one setting, without its hitches. Times are means. */
export interface Reading {
  frames: number;
  /** How many frames came late or, if that is more, how many frames' worth of time was lost. */
  missed: number;
  interval: number;
  /** The interval that nearly all of the frames kept, if they kept one. */
  cadence?: number;
  cpu: number;
  gpu?: number;
  /** The deviation of the busier processor's times, over their mean. */
  spread: number;
}

const mean = (numbers: number[]): number => sum(numbers) / numbers.length;

export const median = (numbers: number[]): number => numbers.toSorted((a, b) => a - b)[(numbers.length - 1) >> 1]!;

/** A hitch stands out from the frames round it, so that frames which are all slow are never taken for hitches. */
function withoutHitches(samples: Sample[]): Sample[] {
  const interval = median(samples.map((sample) => sample.interval));
  const cpu = median(samples.map((sample) => sample.cpu));
  const usual = samples.filter((one) => one.interval < Math.max(2.5 * interval, 40) && one.cpu < 2 * cpu + 5);
  return samples.length - usual.length <= Math.max(2, samples.length / 4) ? usual : samples;
}

/** The mean and the deviation of the times that are not far out. */
function typical(times: number[]): { time: number; deviation: number } {
  const middle = median(times);
  const near = times.filter((time) => Math.abs(time - middle) <= middle / 2);
  const time = mean(near);
  return { time, deviation: Math.sqrt(mean(near.map((one) => (one - time) ** 2))) };
}

/** `budget` is the mean interval that is wanted, and `deadline` the interval past which a single frame is late. */
export function read(samples: Sample[], budget: number, deadline: number): Reading {
  const frames = withoutHitches(samples);
  const intervals = frames.map(({ interval }) => interval);
  const middle = median(intervals);
  const regular = intervals.filter((interval) => Math.abs(interval - middle) < 2);
  const gpuTimes = frames.flatMap(({ gpu }) => gpu ?? []);
  const cpu = typical(frames.map((frame) => frame.cpu));
  const gpu = gpuTimes.length >= frames.length / 4 ? typical(gpuTimes) : undefined;
  const busier = gpu && gpu.time > cpu.time ? gpu : cpu;
  // A display that calls itself 60 Hz may be a little slower.
  const lost = sum(intervals) / (budget * 1.005) - frames.length;
  return {
    frames: frames.length,
    missed: Math.max(intervals.filter((interval) => interval > deadline).length, lost),
    interval: mean(intervals),
    cadence: regular.length >= 0.75 * frames.length ? mean(regular) : undefined,
    cpu: cpu.time,
    gpu: gpu?.time,
    spread: busier.deviation / Math.max(busier.time, budget / 2),
  };
}

export const workOf = ({ cpu, gpu = 0 }: Reading): number => Math.max(cpu, gpu);

/** Runs of frames as one. Its times are medians, so that one odd run does not count. */
export function merge(readings: Reading[]): Reading {
  const frames = sum(readings.map((reading) => reading.frames));
  const gpuTimes = readings.flatMap(({ gpu }) => gpu ?? []);
  return {
    ...readings.at(-1)!,
    frames,
    missed: sum(readings.map(({ missed }) => missed)),
    interval: sum(readings.map((reading) => reading.interval * reading.frames)) / frames,
    cpu: median(readings.map(({ cpu }) => cpu)),
    gpu: gpuTimes.length ? median(gpuTimes) : undefined,
  };
}
