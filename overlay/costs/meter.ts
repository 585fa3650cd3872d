import type { Runtime } from '../../core/kernel/runtime/index.ts';
import type { Probe } from '../probe/index.ts';
import { gpuWaitFor } from './gpu-wait.ts';
import { midMean } from './statistics.ts';

const FIGURES = ['time', 'interval', 'cpu', 'gpu', 'draws', 'memory'] as const;

/** The typical frame of one stay at one level. What cannot be seen is `NaN`. */
export type Visit = Record<(typeof FIGURES)[number], number>;

export interface Meter {
  /** What `time` is, in words. */
  basis: string;
  /** Lets the frames settle, and measures them. */
  visit(): Promise<Visit>;
}

/** New render targets and shaders slow the first frames at a level, and GPU times arrive a few frames late. */
const SETTLING_FRAMES = 4;
const VISIT = { frames: 4, time: 120 };
const FIRST_LOOK = { frames: 10, time: 200 };
const TIMEOUT_SECONDS = 10;

const BASES = {
  timed: 'the CPU’s or the GPU’s time, whichever is longer',
  waited: 'the time until the GPU has finished the frame, since this browser has no GPU timer',
  interval: 'the time between frames, since the GPU cannot be timed here: under vsync it hides small costs',
};

/** Finds the best way to time a game's frames, and keeps to it until the signal aborts. */
export async function openMeter(runtime: Runtime, probe: Probe, signal: AbortSignal): Promise<Meter> {
  let onFrame: ((frame: Visit) => void) | undefined;
  let way: keyof typeof BASES = 'timed';
  let waited = 0;
  const whenDone = (stop: () => void): void => signal.addEventListener('abort', stop);

  signal.throwIfAborted();
  whenDone(
    probe.watch(
      ({ interval, cpu, gpu, draws, memory }) =>
        onFrame?.({ time: way === 'interval' ? interval : cpu, interval, cpu: cpu - waited, gpu, draws, memory }),
      { gpu: true },
    ),
  );

  /** Gathers frames until there are enough of them. */
  function gather(isEnough: (frames: Visit[]) => boolean): Promise<Visit[]> {
    signal.throwIfAborted();
    const frames: Visit[] = [];
    let timer: ReturnType<typeof setTimeout>;
    return new Promise<Visit[]>((resolve, reject) => {
      const giveUp = (): void =>
        reject(new Error(`The game drew nothing for ${TIMEOUT_SECONDS} seconds. Keep it visible and running.`));
      signal.onabort = () => reject(signal.reason);
      timer = setTimeout(giveUp, TIMEOUT_SECONDS * 1000);
      onFrame = (frame) => {
        clearTimeout(timer);
        timer = setTimeout(giveUp, TIMEOUT_SECONDS * 1000);
        if (isEnough((frames.push(frame), frames))) resolve(frames.slice());
      };
    }).finally(() => {
      clearTimeout(timer);
      onFrame = undefined;
    });
  }

  const lasts = (frames: Visit[], least: typeof VISIT): boolean =>
    frames.length >= least.frames && frames.reduce((time, { interval }) => time + (interval || 0), 0) >= least.time;
  const timed = (frames: Visit[]): number => frames.filter(({ gpu }) => gpu >= 0).length;

  if (!timed(await gather((frames) => timed(frames) > 0 || lasts(frames, FIRST_LOOK)))) {
    const wait = gpuWaitFor(probe.canvas());
    way = wait ? 'waited' : 'interval';
    const end = (): void => {
      const start = performance.now();
      wait?.();
      waited = performance.now() - start;
    };
    signal.throwIfAborted();
    whenDone(runtime.frames.watch({ begin() {}, end }));
  }

  return {
    basis: BASES[way],
    async visit() {
      await gather(({ length }) => length >= SETTLING_FRAMES);
      // A GPU time is lost now and then, and may stop coming altogether.
      const frames = await gather((all) => lasts(all, VISIT) && (way !== 'timed' || timed(all) > 1 || all.length > 30));
      const visit = Object.fromEntries(
        FIGURES.map((key) => [key, midMean(frames.map((frame) => frame[key]))]),
      ) as Visit;
      return { ...visit, time: Math.max(visit.time, visit.gpu || 0) };
    },
  };
}
