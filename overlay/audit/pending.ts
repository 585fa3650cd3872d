// What the browser does for a page in real time. The page's clock waits for it, so that it ends in the same frame in
// every run. Downloads are not here, since only the command sees them all.
import { each, observe, observeResults, prototypeOf, webGlPrototypes, wrap } from '../probe/index.ts';
import { nextTask, type Time } from './time.ts';

/** The methods that return a promise of such work, by class. */
const PROMISING = {
  Response: 'arrayBuffer blob bytes json text',
  Blob: 'arrayBuffer bytes text',
  ReadableStreamDefaultReader: 'read',
  HTMLImageElement: 'decode',
  BaseAudioContext: 'decodeAudioData',
  FontFace: 'load',
  FontFaceSet: 'load',
  CacheStorage: 'open match',
  Cache: 'match put',
  GPU: 'requestAdapter',
  GPUAdapter: 'requestDevice',
  GPUDevice: 'createRenderPipelineAsync createComputePipelineAsync popErrorScope',
  GPUBuffer: 'mapAsync',
};

/** How long to wait with nothing finishing, in milliseconds. */
const LONGEST_SILENCE = 10_000;
/** The same for a worker's further answers or a stream's next part, which may never come. */
const LONGEST_GUESS = 1500;
/** Those are no longer waited for once they have not come this often, and anything else once it has not come. */
const MAX_MISSES = 2;
/** Work that starts more work may do so for ever, as a loop of messages does. */
const MAX_ROUNDS = 200;

const COMPLETION_STATUS = 0x91b1;

/** A method's name, or a worker. */
type Kind = string | Worker;
type Track = (kind: Kind, work: Promise<unknown>) => void;

export interface Pending {
  finish(): Promise<void>;
  /** Whether the page plays along with something that keeps real time: a server, or a worker that draws. */
  isLive(): boolean;
}

const firstOf = (target: EventTarget, events: string): Promise<unknown> =>
  new Promise((resolve) => events.split(' ').forEach((name) => target.addEventListener(name, resolve, { once: true })));

function trackPromises(track: Track): void {
  function trackMethods(holder: object | undefined, names: string): void {
    for (const name of names.split(' ')) {
      // The page gets a promise of its own, so that a rejection that it leaves unhandled is still reported.
      wrap(
        holder,
        name,
        (original) =>
          function (...args) {
            const work = original.apply(this, args) as Promise<unknown>;
            track(name, work);
            return name === 'decodeAudioData' ? work : work.then();
          },
      );
    }
  }
  for (const [name, methods] of Object.entries(PROMISING)) trackMethods(prototypeOf(name), methods);
  trackMethods(globalThis, 'createImageBitmap');
  trackMethods(WebAssembly, 'compile compileStreaming instantiate instantiateStreaming');
}

function trackEvents(track: Track): void {
  const source = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, 'src')!;
  Object.defineProperty(HTMLImageElement.prototype, 'src', {
    set(this: HTMLImageElement, address: string) {
      source.set!.call(this, address);
      if (this.loading !== 'lazy') track('image', firstOf(this, 'load error'));
    },
  });
  observe(
    FileReader.prototype,
    each('readAsArrayBuffer readAsDataURL readAsText', function (this: FileReader) {
      track('file', firstOf(this, 'loadend'));
    }),
  );
  observeResults(IDBFactory.prototype, {
    open: (request: IDBRequest) => track('database', firstOf(request, 'success error blocked')),
  });
  observeResults(IDBDatabase.prototype, {
    transaction: (transaction: IDBTransaction) => track('database', firstOf(transaction, 'complete abort')),
  });
}

/** Each message to a worker is taken to ask for one answer. Returns the workers that have given one. */
function trackWorkers(track: Track): WeakSet<Worker> {
  const owed = new WeakMap<Worker, (() => void)[]>();
  const answering = new WeakSet<Worker>();
  observe(Worker.prototype, {
    postMessage(this: Worker) {
      if (!owed.has(this)) {
        owed.set(this, []);
        this.addEventListener('message', () => (answering.add(this), owed.get(this)!.pop()?.()));
      }
      track(this, new Promise<void>((resolve) => owed.get(this)!.push(resolve)));
    },
    terminate(this: Worker) {
      for (const answer of owed.get(this) ?? []) answer();
    },
  });
  return answering;
}

export function trackPending({ realDelay, realFrame }: Time): Pending {
  const pending = new Map<Promise<unknown>, Kind>();
  const misses = new Map<Kind, number>();
  let isLive = false;

  function track(kind: Kind, work: Promise<unknown>): void {
    if ((isLive && kind instanceof Worker) || misses.get(kind)! >= MAX_MISSES) return;
    const done: Promise<unknown> = work.catch(() => {}).then(() => pending.delete(done));
    pending.set(done, kind);
  }

  trackPromises(track);
  trackEvents(track);
  const answering = trackWorkers(track);
  const isGuess = (kind: Kind): boolean => (kind instanceof Worker ? answering.has(kind) : kind === 'read');
  // React schedules its work so.
  observe(MessagePort.prototype, { postMessage: () => track('message', nextTask()) });
  for (const observer of [ResizeObserver, IntersectionObserver])
    observe(observer.prototype, { observe: () => track('layout', realFrame()) });
  observe(HTMLCanvasElement.prototype, { transferControlToOffscreen: () => (isLive = true) });
  observe(WebSocket.prototype, {
    send(this: WebSocket) {
      isLive ||= !this.protocol.startsWith('vite');
    },
  });
  // Whoever is told that a shader is ready then waits for it.
  for (const prototype of webGlPrototypes()) {
    for (const name of ['getProgramParameter', 'getShaderParameter']) {
      wrap(
        prototype,
        name,
        (original) =>
          function (...args) {
            return args[1] === COMPLETION_STATUS || original.apply(this, args);
          },
      );
    }
  }

  /** CSS keeps real time, so what fades or slides gets there at once. */
  function finishAnimations(): void {
    for (const animation of document.getAnimations()) {
      const { playState, playbackRate, effect } = animation;
      if (playState !== 'running' || !playbackRate || effect?.getComputedTiming().endTime === Infinity) continue;
      animation.finish();
      track('layout', realFrame());
    }
  }

  function giveUp(): void {
    for (const kind of new Set(pending.values()))
      misses.set(kind, isGuess(kind) ? (misses.get(kind) ?? 0) + 1 : MAX_MISSES);
    pending.clear();
  }

  return {
    isLive: () => isLive,
    async finish() {
      await nextTask();
      finishAnimations();
      for (let round = 0; pending.size && round < MAX_ROUNDS; round++) {
        const silence = realDelay([...pending.values()].every(isGuess) ? LONGEST_GUESS : LONGEST_SILENCE).then(
          () => 'silence',
        );
        const before = pending.size;
        if ((await Promise.race([...pending.keys(), silence])) === 'silence') giveUp();
        await nextTask();
        if (pending.size < before) round--;
      }
    },
  };
}
