import { createGpuTimer, shareQueries, type GpuTimer } from './gpu-timer.ts';
import { observeResults, prototypeOf } from './hook.ts';
import type { Gl, Surfaces } from './surfaces.ts';

/** GPU time over all of the page's WebGL contexts. */
export interface GpuClock extends Omit<GpuTimer, 'dispose'> {
  enable(on: boolean): void;
}

/** After this many frames without work, a context is no longer timed, nor kept alive. */
const MAX_IDLE_FRAMES = 10;

function queryApiOf(gl: Gl): object | null {
  if (!('beginQuery' in (gl as object))) return gl.getExtension('EXT_disjoint_timer_query') as object | null;
  return gl.getExtension('EXT_disjoint_timer_query_webgl2') ? gl : null;
}

export function createGpuClock(surfaces: Surfaces): GpuClock {
  const timed = new Map<Gl, { timer: GpuTimer | null; idle: number; latest: number }>();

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
      const api = queryApiOf(gl);
      timed.set(gl, { timer: api && createGpuTimer(api), idle: 0, latest: NaN });
    }
    if (timed.has(gl)) timed.get(gl)!.idle = 0;
  }

  function drop(gl: Gl): void {
    timed.get(gl)?.timer?.dispose();
    timed.delete(gl);
  }

  surfaces.onContext((gl) => gl.canvas.addEventListener('webglcontextlost', () => drop(gl)));

  return {
    enable(on) {
      surfaces.onWork = on ? adopt : undefined;
      if (!on) for (const gl of timed.keys()) drop(gl);
    },
    resume() {
      if (timed.size) for (const { timer } of timed.values()) timer?.resume();
    },
    suspend() {
      if (timed.size) for (const { timer } of timed.values()) timer?.suspend();
    },
    endFrame(keep) {
      if (!timed.size) return NaN;
      let total = 0;
      let isNew = false;
      for (const [gl, entry] of timed) {
        const milliseconds = entry.timer?.endFrame(keep) ?? NaN;
        if (milliseconds >= 0) [entry.latest, isNew] = [milliseconds, true];
        total += entry.latest || 0;
        if (keep && ++entry.idle > MAX_IDLE_FRAMES) drop(gl);
      }
      return isNew ? total : NaN;
    },
  };
}
