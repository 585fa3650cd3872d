import { messageOf } from '../../kernel/support/index.ts';
import type { Quality, Undo } from '../kit/index.ts';
import type { Levels, Shape } from './shape.ts';

interface Job {
  /** Called when the job's turn comes, so that one mesh is copied at a time. Returns nothing to withdraw. */
  read(): Shape | undefined;
  done(levels: Levels): void;
}

export interface Simplifier {
  add(job: Job): void;
  dispose: Undo;
}

const ask = (worker: Worker, shape: Shape): Promise<Levels> =>
  new Promise((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Levels | string>) =>
      typeof data === 'string' ? reject(new Error(data)) : resolve(data);
    worker.onerror = (event) => (
      event.preventDefault(),
      reject(new Error(event.message || 'the worker did not start'))
    );
    worker.postMessage(shape, [shape.indices.buffer]);
  });

/** The worker's code is loaded with the first job, and the worker lives only while there are jobs. */
export function createSimplifier(quality: Quality): Simplifier {
  const jobs: Job[] = [];
  let state: 'idle' | 'working' | 'ended' = 'idle';
  let worker: Worker | undefined;

  function end(): void {
    state = 'ended';
    jobs.length = 0;
    worker?.terminate();
  }

  async function work(): Promise<void> {
    // As text inside a module, it needs nothing of the game's bundler or server.
    const { default: SimplifyWorker } = await import('./simplify.worker.ts?worker&inline');
    if (state === 'ended') return;
    worker = new SimplifyWorker();
    for (let job; (job = jobs.shift());) {
      const shape = job.read();
      if (shape) job.done(await ask(worker, shape));
    }
    worker.terminate();
    state = 'idle';
  }

  function giveUp(error: unknown): void {
    end();
    const needs = "A Content-Security-Policy has to allow worker-src blob: and 'wasm-unsafe-eval'.";
    quality.log(
      'warn',
      `r.LODPixelError has no effect, since meshes cannot be simplified: ${messageOf(error)}. ${needs}`,
    );
  }

  return {
    add(job) {
      if (state === 'ended') return;
      jobs.push(job);
      if (state === 'working') return;
      state = 'working';
      work().catch(giveUp);
    },
    dispose: end,
  };
}
