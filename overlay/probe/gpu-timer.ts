// A context runs one timer query at a time. So ours stands aside while one of the page's runs, and the page's result,
// overheard when the page reads it, fills the gap. GPU_DISJOINT_EXT is never read: that would clear it for the page.
import { observe, observeResults, wrap, type Method } from './hook.ts';

const TIME_ELAPSED = 0x88bf;
const CURRENT_QUERY = 0x8865;
const QUERY_RESULT = 0x8866;
const QUERY_RESULT_AVAILABLE = 0x8867;

/** How many frames may wait for their results. */
const MAX_PENDING = 16;

/** What has the query methods: a WebGL 2 context or, with `EXT` after their names, WebGL 1's extension. */
type QueryApi = Record<string, Method>;

interface Stretch {
  query: unknown;
  ours: boolean;
  nanoseconds?: number;
}

export interface GpuTimer {
  resume(): void;
  suspend(): void;
  /** Ends the frame, or throws it away. Returns the milliseconds of the latest one that has finished, or `NaN`. */
  endFrame(keep: boolean): number;
  /** Deletes our queries. */
  dispose(): void;
}

interface Manners {
  standAside(): void;
  pageBegan(query: unknown): void;
  pageEnded(): void;
  pageRead(query: unknown, nanoseconds: number): void;
  isOurs(query: unknown): boolean;
}

const manners = new WeakMap<object, Manners>();
let callIsOurs = false;
const mannersOf = (api: unknown): Manners | undefined => (callIsOurs ? undefined : manners.get(api as object));

const suffixOf = (api: object): string => ('beginQuery' in api ? '' : 'EXT');
const readerOf = (api: object): string => (suffixOf(api) ? 'getQueryObjectEXT' : 'getQueryParameter');

/** Hooks the prototype of a `QueryApi`, so that the page's queries work as if there were no others. */
export function shareQueries(prototype: object): void {
  const suffix = suffixOf(prototype);
  const [begin, end] = [`beginQuery${suffix}`, `endQuery${suffix}`];
  for (const name of [begin, end]) {
    wrap(
      prototype,
      name,
      (original) =>
        function (...args) {
          if (args[0] === TIME_ELAPSED) mannersOf(this)?.standAside();
          return original.apply(this, args);
        },
    );
  }
  observe(prototype, {
    [begin](this: object, target: number, query: unknown) {
      if (target === TIME_ELAPSED) mannersOf(this)?.pageBegan(query);
    },
    [end](this: object, target: number) {
      if (target === TIME_ELAPSED) mannersOf(this)?.pageEnded();
    },
  });
  observeResults(prototype, {
    [readerOf(prototype)](this: object, result: number, query: unknown, parameter: number) {
      if (parameter === QUERY_RESULT) mannersOf(this)?.pageRead(query, result);
    },
  });
  wrap(
    prototype,
    `getQuery${suffix}`,
    (original) =>
      function (...args) {
        const result = original.apply(this, args);
        return mannersOf(this)?.isOurs(result) ? null : result;
      },
  );
}

/** Times frames through an object whose prototype `shareQueries` has hooked. */
export function createGpuTimer(api: object): GpuTimer {
  const suffix = suffixOf(api);
  const pending: Stretch[][] = [];
  let frame: Stretch[] = [];
  let running: unknown;
  let wanted = false;

  function call(name: string, ...args: unknown[]): unknown {
    callIsOurs = true;
    try {
      return (api as QueryApi)[name]!(...args);
    } finally {
      callIsOurs = false;
    }
  }

  function start(): void {
    if (!wanted || call(`getQuery${suffix}`, TIME_ELAPSED, CURRENT_QUERY)) return;
    running = call(`createQuery${suffix}`);
    if (!running) return;
    call(`beginQuery${suffix}`, TIME_ELAPSED, running);
    frame.push({ query: running, ours: true });
  }

  function stop(): void {
    if (running) call(`endQuery${suffix}`, TIME_ELAPSED);
    running = undefined;
  }

  function discard(stretches: Stretch[]): void {
    for (const { query, ours } of stretches) if (ours) call(`deleteQuery${suffix}`, query);
  }

  function isFinished(stretch: Stretch): boolean {
    const { query, ours, nanoseconds } = stretch;
    if (ours && nanoseconds === undefined && call(readerOf(api), query, QUERY_RESULT_AVAILABLE)) {
      stretch.nanoseconds = call(readerOf(api), query, QUERY_RESULT) as number;
    }
    return stretch.nanoseconds !== undefined;
  }

  manners.set(api, {
    standAside: stop,
    pageBegan: (query) => void frame.push({ query, ours: false }),
    pageEnded: start,
    pageRead(query, nanoseconds) {
      const stretch = [...pending.flat(), ...frame].findLast((one) => one.query === query);
      if (stretch) stretch.nanoseconds = nanoseconds;
    },
    isOurs: (query) => query === running && !!running,
  });

  return {
    resume() {
      wanted = true;
      start();
    },
    suspend() {
      wanted = false;
      stop();
    },
    endFrame(keep) {
      if (keep && frame.length) pending.push(frame);
      else discard(frame);
      frame = [];
      const latest = pending.findLastIndex((stretches) => stretches.every(isFinished));
      const total = pending[latest]?.reduce((sum, { nanoseconds }) => sum + nanoseconds!, 0) ?? NaN;
      pending.splice(0, Math.max(latest + 1, pending.length - MAX_PENDING)).forEach(discard);
      return total / 1e6;
    },
    dispose() {
      stop();
      [frame, ...pending].forEach(discard);
      manners.delete(api);
    },
  };
}
