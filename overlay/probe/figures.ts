import type { Breakdown, Resource } from '../../core/devtools/protocol/index.ts';
import type { Runtime } from '../../core/kernel/runtime/index.ts';
import type { Figures } from '../../core/devtools/inspect/index.ts';
import type { FrameSample, Probe } from './api.ts';

/** How long a page may draw nothing, in milliseconds, before it is taken to have stopped. */
const STOPPED_AFTER = 1000;

const seen = (value = NaN): number | null => (Number.isFinite(value) ? value : null);

/** As it was really drawn. Where that cannot be seen, the game's word for it, or else the canvas. */
export function sceneOf(
  { sceneWidth: width, sceneHeight: height }: Partial<FrameSample>,
  probe: Probe,
  game?: Runtime,
): { width: number; height: number } | undefined {
  return width && height ? { width, height } : (game?.sceneSize() ?? probe.canvas());
}

/** What budgets hold of a frame. */
export function figuresOf(frame: Partial<FrameSample>, probe: Probe, game?: Runtime): Figures {
  const scene = sceneOf(frame, probe, game);
  return {
    drawCalls: seen(frame.draws),
    triangles: seen(frame.triangles),
    memoryMiB: seen((frame.memory ?? NaN) / 2 ** 20),
    megapixels: seen(scene && (scene.width * scene.height) / 1e6),
  };
}

/** The next frames: fewer, or none, if the page stops drawing. */
export function nextFrames(probe: Probe, count: number): Promise<FrameSample[]> {
  return new Promise((resolve) => {
    const frames: FrameSample[] = [];
    let timer: ReturnType<typeof setTimeout>;
    // Counted in short waits, which a long frame holds up too, so that it is not taken for a stop.
    const wait = (tenths = 10): void => {
      timer = setTimeout(() => (tenths > 1 ? wait(tenths - 1) : finish()), STOPPED_AFTER / 10);
    };
    const stop = probe.watch((frame) => {
      clearTimeout(timer);
      if (frames.push({ ...frame }) < count) wait();
      else finish();
    });
    function finish(): void {
      stop();
      resolve(frames);
    }
    wait();
  });
}

/** The resources, largest first, once a frame has shown what the shaders call them. */
export async function namedResources(probe: Probe): Promise<Resource[]> {
  const stop = probe.learnNames();
  await nextFrames(probe, 1);
  stop();
  return probe.resources();
}

/** The next whole frame. Throws if the page does not draw one. */
export async function nextBreakdown(probe: Probe): Promise<Breakdown> {
  const recorder = probe.recordBreakdowns();
  let latest: Breakdown | undefined;
  const stops = [probe.learnNames(), probe.watch(() => (latest = recorder.take())), recorder.stop];
  // The first may have begun before the recording did.
  await nextFrames(probe, 2);
  for (const stop of stops) stop();
  if (latest?.passes.length) return latest;
  throw new Error('The page drew nothing for a second. If it draws on demand, move its camera meanwhile.');
}
