// Times frames with WebGL's timer queries. A context runs one at a time, so ours yields to any of the page's own.

type Gl = WebGLRenderingContext | WebGL2RenderingContext;

export const TIME_ELAPSED = 0x88bf;
export const QUERY_RESULT = 0x8866;
const CURRENT_QUERY = 0x8865;
const QUERY_RESULT_AVAILABLE = 0x8867;
const GPU_DISJOINT = 0x8fbb;

/** How many frames may wait for their results. */
const MAX_PENDING = 16;

/** One query's part of a frame. */
interface Stretch {
  query: unknown;
  ours: boolean;
  nanoseconds?: number;
}

export interface GpuClock {
  resume(): void;
  suspend(): void;
  /** Ends the frame, or throws it away. Returns the milliseconds of the latest one that has finished, or `NaN`. */
  endFrame(keep: boolean): number;
}

/** The names of the query methods, which a WebGL 2 context has, and in WebGL 1 the extension. */
export function queryMethodsOf(
  api: object,
): Record<'create' | 'delete' | 'begin' | 'end' | 'current' | 'read', string> {
  const suffix = 'beginQuery' in api ? '' : 'EXT';
  return {
    create: `createQuery${suffix}`,
    delete: `deleteQuery${suffix}`,
    begin: `beginQuery${suffix}`,
    end: `endQuery${suffix}`,
    current: `getQuery${suffix}`,
    read: suffix ? 'getQueryObjectEXT' : 'getQueryParameter',
  };
}

export class GpuTimer implements GpuClock {
  /** Whether a call of a query method is this timer's own. */
  isCalling = false;
  /** Our query, while it runs. */
  running: unknown;

  readonly #gl: Gl;
  readonly #methods: ReturnType<typeof queryMethodsOf>;
  #extension: object | null = null;
  #pending: Stretch[][] = [];
  #frame: Stretch[] = [];
  #isWanted = false;
  #pageHasQueries = false;

  constructor(gl: Gl) {
    this.#gl = gl;
    this.#methods = queryMethodsOf(gl);
    this.#followContext();
  }

  /** What has the query methods, where the browser has timer queries. */
  get api(): object | null {
    return this.#extension && 'beginQuery' in this.#gl ? this.#gl : this.#extension;
  }

  resume(): void {
    this.#followContext();
    this.#isWanted = true;
    this.takeOver();
  }

  suspend(): void {
    this.#isWanted = false;
    this.standAside();
  }

  /** Starts a query, if the frame is being timed and none is running. */
  takeOver(): void {
    if (!this.#isWanted || !this.#extension || this.running) return;
    if (this.#call('current', TIME_ELAPSED, CURRENT_QUERY)) return void (this.#pageHasQueries = true);
    this.running = this.#call('create');
    if (!this.running) return;
    this.#call('begin', TIME_ELAPSED, this.running);
    this.#frame.push({ query: this.running, ours: true });
  }

  standAside(): void {
    // Someone else may have ended it, and begun their own.
    if (this.running && this.#call('current', TIME_ELAPSED, CURRENT_QUERY) === this.running)
      this.#call('end', TIME_ELAPSED);
    this.running = undefined;
  }

  /** The page has begun a query of its own, which covers a part of this frame. */
  pageBegan(query: unknown): void {
    this.#pageHasQueries = true;
    this.#frame.push({ query, ours: false });
  }

  pageRead(query: unknown, nanoseconds: number): void {
    const stretch = [...this.#pending.flat(), ...this.#frame].findLast((one) => one.query === query);
    if (stretch) stretch.nanoseconds = nanoseconds;
  }

  endFrame(keep: boolean): number {
    this.#followContext();
    const pending = this.#pending;
    if (keep && this.#frame.length) pending.push(this.#frame);
    else this.#discard(this.#frame);
    this.#frame = [];
    const latest = pending.findLastIndex((stretches) => stretches.every((one) => this.#isFinished(one)));
    const total = pending[latest]?.reduce((sum, { nanoseconds }) => sum + nanoseconds!, 0) ?? NaN;
    this.#discard(pending.splice(0, Math.max(latest + 1, pending.length - MAX_PENDING)).flat());
    // A disjoint event spoils the times. Reading the flag clears it, so it is left to a page that may want it.
    const isSpoiled = latest >= 0 && !this.#pageHasQueries && (this.#gl.getParameter(GPU_DISJOINT) as boolean);
    return isSpoiled ? NaN : total / 1e6;
  }

  /** Deletes our queries. */
  dispose(): void {
    this.#followContext();
    this.suspend();
    this.#discard([this.#frame, ...this.#pending].flat());
  }

  /** A lost context takes its queries and extensions with it. Polling for that needs no listener on the canvas. */
  #followContext(): void {
    const name = 'beginQuery' in this.#gl ? 'EXT_disjoint_timer_query_webgl2' : 'EXT_disjoint_timer_query';
    const extension = this.#gl.getExtension(name) as object | null;
    if (extension === this.#extension) return;
    [this.#extension, this.running, this.#pending, this.#frame] = [extension, undefined, [], []];
  }

  #call(method: keyof ReturnType<typeof queryMethodsOf>, ...args: unknown[]): unknown {
    const api = this.api as Record<string, (...args: unknown[]) => unknown>;
    this.isCalling = true;
    try {
      return api[this.#methods[method]]!(...args);
    } finally {
      this.isCalling = false;
    }
  }

  #isFinished(stretch: Stretch): boolean {
    const { query, ours, nanoseconds } = stretch;
    if (ours && nanoseconds === undefined && this.#call('read', query, QUERY_RESULT_AVAILABLE)) {
      stretch.nanoseconds = this.#call('read', query, QUERY_RESULT) as number;
    }
    return stretch.nanoseconds !== undefined;
  }

  #discard(stretches: Stretch[]): void {
    for (const { query, ours } of stretches) if (ours) this.#call('delete', query);
  }
}
