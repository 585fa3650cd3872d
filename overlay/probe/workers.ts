import type { FrameSample, Memory, Probe, Wants } from './api.ts';

/** What a worker sends for each of its frames. The page answers with its `Wants`, or `null` while nobody watches. */
export interface WorkerFrame {
  sample: FrameSample;
  memory: Memory;
}

/** A worker's last frame is added to the page's frames for this many milliseconds. */
const FRESH = 1000;

/** The page's side: the workers that report to it. */
export interface Workers {
  /** The last frame of each, where it has sent one. */
  latest: (WorkerFrame | undefined)[];
  listenTo(this: void, port: MessagePort): () => void;
  ask(wants: Wants | null): void;
}

export const isFresh = (frame: WorkerFrame | undefined, now: number): frame is WorkerFrame =>
  !!frame && now - frame.sample.start < FRESH;

export function createWorkers(onFrame: (frame: WorkerFrame) => void): Workers {
  const ports: MessagePort[] = [];
  const latest: Workers['latest'] = [];
  let asked: Wants | null = null;
  return {
    latest,
    listenTo(port) {
      const index = ports.push(port) - 1;
      latest.push(undefined);
      port.onmessage = ({ data }: MessageEvent<WorkerFrame>) => {
        // A worker's clock has another origin.
        data.sample.start = performance.now();
        onFrame((latest[index] = data));
      };
      port.postMessage(asked);
      return () => void (latest[index] = undefined);
    },
    ask(wants) {
      asked = wants;
      for (const port of ports) port.postMessage(wants);
    },
  };
}

/** The worker's side. Returns how to stop. */
export function sendFrames(probe: Probe, port: MessagePort): () => void {
  let stop: (() => void) | undefined;
  const send = (sample: FrameSample): void =>
    port.postMessage({ sample, memory: probe.memory() } satisfies WorkerFrame);
  port.onmessage = ({ data: wants }: MessageEvent<Wants | null>) => {
    stop?.();
    stop = wants ? probe.watch(send, wants) : undefined;
  };
  return () => {
    port.onmessage = null;
    stop?.();
  };
}
