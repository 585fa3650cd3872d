import type { FrameSample, Memory, Probe, Wants } from './api.ts';

/** What a worker sends for each of its frames. The page answers with its `Wants`, or `null` while nobody watches. */
export interface Report {
  sample: FrameSample;
  memory: Memory;
}

/** A worker's last frame is added to the page's frames for this many milliseconds. */
const FRESH = 1000;

/** The page's side: the workers that report to it. */
export interface Workers {
  /** The last report of each, where it has sent one. */
  reports: (Report | undefined)[];
  listenTo(this: void, port: MessagePort): void;
  ask(wants: Wants | null): void;
}

export const isFresh = (report: Report | undefined, now: number): report is Report =>
  !!report && now - report.sample.start < FRESH;

export function createWorkers(onReport: (report: Report) => void): Workers {
  const ports: MessagePort[] = [];
  const reports: Workers['reports'] = [];
  let asked: Wants | null = null;
  return {
    reports,
    listenTo(port) {
      const index = ports.push(port) - 1;
      reports.push(undefined);
      port.onmessage = ({ data }: MessageEvent<Report>) => {
        // A worker's clock has another origin.
        data.sample.start = performance.now();
        onReport((reports[index] = data));
      };
      port.postMessage(asked);
    },
    ask(wants) {
      asked = wants;
      for (const port of ports) port.postMessage(wants);
    },
  };
}

/** The worker's side. Returns how to stop. */
export function sendReports(probe: Probe, port: MessagePort): () => void {
  let stop: (() => void) | undefined;
  const send = (sample: FrameSample): void => port.postMessage({ sample, memory: probe.memory() } satisfies Report);
  port.onmessage = ({ data: wants }: MessageEvent<Wants | null>) => {
    stop?.();
    stop = wants ? probe.watch(send, wants) : undefined;
  };
  return () => {
    port.onmessage = null;
    stop?.();
  };
}
