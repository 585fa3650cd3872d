// GPU time over all of the page's WebGL contexts. The page's own queries work as if there were no others: our timer
// stands aside while one runs, and its result, overheard when the page reads it, fills the gap.
import { GpuTimer, QUERY_RESULT, queryMethodsOf, TIME_ELAPSED, type GpuClock } from '../../core/kernel/frames/index.ts';
import { observe, observeResults, prototypeOf, wrap, type Gl } from './hook.ts';
import type { Surfaces } from './surfaces.ts';

export interface PageGpuClock extends GpuClock {
  enable(on: boolean): void;
}

/** After this many frames without work, a context is no longer timed, nor kept alive. */
const MAX_IDLE_FRAMES = 10;

/** By the object that has their query methods. */
const timers = new WeakMap<object, GpuTimer>();

function overhearing(api: unknown): GpuTimer | undefined {
  const timer = timers.get(api as object);
  return timer?.isCalling ? undefined : timer;
}

function shareQueries(prototype: object): void {
  const { begin, end, read, current } = queryMethodsOf(prototype);
  for (const name of [begin, end]) {
    wrap(
      prototype,
      name,
      (original) =>
        function (...args) {
          if (args[0] === TIME_ELAPSED) overhearing(this)?.standAside();
          return original.apply(this, args);
        },
    );
  }
  observe(prototype, {
    [begin](this: object, target: number, query: unknown) {
      if (target === TIME_ELAPSED) overhearing(this)?.pageBegan(query);
    },
    [end](this: object, target: number) {
      if (target === TIME_ELAPSED) overhearing(this)?.takeOver();
    },
  });
  observeResults(prototype, {
    [read](this: object, result: number, query: unknown, parameter: number) {
      if (parameter === QUERY_RESULT) overhearing(this)?.pageRead(query, result);
    },
  });
  wrap(
    prototype,
    current,
    (original) =>
      function (...args) {
        const result = original.apply(this, args);
        return result === overhearing(this)?.running ? null : result;
      },
  );
}

export function createGpuClock(surfaces: Surfaces): PageGpuClock {
  const timed = new Map<Gl, { timer: GpuTimer; idle: number; latest: number }>();

  const webGl2 = prototypeOf('WebGL2RenderingContext');
  if (webGl2) shareQueries(webGl2);
  let hookedWebGl1 = false;
  observeResults(prototypeOf('WebGLRenderingContext'), {
    getExtension(extension: object) {
      if (hookedWebGl1 || !('beginQueryEXT' in extension)) return;
      hookedWebGl1 = true;
      shareQueries(Object.getPrototypeOf(extension) as object);
    },
  });

  function adopt(gl: Gl): void {
    if (!timed.has(gl) && !gl.isContextLost()) {
      const timer = new GpuTimer(gl);
      if (timer.api) timers.set(timer.api, timer);
      timed.set(gl, { timer, idle: 0, latest: NaN });
    }
    if (timed.has(gl)) timed.get(gl)!.idle = 0;
  }

  function drop(gl: Gl): void {
    const timer = timed.get(gl)?.timer;
    if (timer?.api) timers.delete(timer.api);
    timer?.dispose();
    timed.delete(gl);
  }

  surfaces.onContext((gl) => gl.canvas.addEventListener('webglcontextlost', () => drop(gl)));

  return {
    enable(on) {
      surfaces.onWork = on ? adopt : undefined;
      if (!on) for (const gl of timed.keys()) drop(gl);
    },
    resume() {
      if (timed.size) for (const { timer } of timed.values()) timer.resume();
    },
    suspend() {
      if (timed.size) for (const { timer } of timed.values()) timer.suspend();
    },
    endFrame(keep) {
      if (!timed.size) return NaN;
      let total = 0;
      let isNew = false;
      for (const [gl, entry] of timed) {
        const milliseconds = entry.timer.endFrame(keep);
        if (milliseconds >= 0) [entry.latest, isNew] = [milliseconds, true];
        total += entry.latest || 0;
        if (keep && ++entry.idle > MAX_IDLE_FRAMES) drop(gl);
      }
      return isNew ? total : NaN;
    },
  };
}
