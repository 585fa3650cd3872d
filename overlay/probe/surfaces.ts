import { IterableWeakMap } from '../../core/kernel/support/index.ts';
import { observeResults, prototypeOf, type Gl } from './hook.ts';
import type { Passes } from './passes.ts';
import { aimPasses } from './webgl-targets.ts';

type DrawListener = (gl: Gl) => void;
type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** Where the page renders, and what of that is out of sight. */
export interface Surfaces {
  /** Whether anything has been drawn or cleared since this was last set to false. */
  worked: boolean;
  /** Whether anything has ever been drawn or cleared on this thread. */
  everWorked: boolean;
  /** Some context is older than the probe. */
  cameLate: boolean;
  /** The WebGL context of the frame's last draw, so that the next draw has only to compare. */
  current: Gl | undefined;
  /** Told of each WebGL context that works, at least once a frame. */
  onWork: ((gl: Gl) => void) | undefined;
  /** Told after each WebGL draw. */
  drawListeners: DrawListener[];
  /** Returns how to stop. */
  watchDraws(listener: DrawListener): () => void;
  /** How many canvases in the document are drawn to by a worker. */
  elsewhere(): number;
  /** Takes note of work on a WebGL context that is not the `current` one, before that work is tallied. */
  enter(gl: Gl): void;
  /** Takes note of work on a WebGPU canvas. */
  present(canvas: Canvas): void;
  startFrame(): void;
  canvases(): Canvas[];
  /** Calls the listener for each WebGL context, when it is first seen. */
  onContext(listener: (gl: Gl, late: boolean) => void): void;
}

export function watchSurfaces(passes: Passes): Surfaces {
  const canvases = new IterableWeakMap<Canvas, true>();
  const contexts = new WeakSet<Gl>();
  const listeners: Parameters<Surfaces['onContext']>[0][] = [];
  const placeholders = new WeakMap<OffscreenCanvas, WeakRef<HTMLCanvasElement>>();
  let transferred: WeakRef<HTMLCanvasElement>[] = [];

  function meet(gl: Gl, late: boolean): void {
    if (contexts.has(gl)) return;
    contexts.add(gl);
    canvases.set(gl.canvas, true);
    surfaces.cameLate ||= late;
    for (const listener of listeners) listener(gl, late);
  }

  function getContext(this: Canvas, context: Gl, type: string): void {
    // It was transferred, but stayed on this thread.
    const placeholder = placeholders.get(this as OffscreenCanvas);
    if (placeholder) transferred = transferred.filter((other) => other !== placeholder);
    if (type === 'webgpu') canvases.set(this, true);
    // A context that has a program in use is not new: it is being asked for again.
    else if (type.includes('webgl')) meet(context, !!context.getParameter(context.CURRENT_PROGRAM));
  }

  observeResults(prototypeOf('OffscreenCanvas'), { getContext });
  observeResults(prototypeOf('HTMLCanvasElement'), {
    getContext,
    transferControlToOffscreen(this: HTMLCanvasElement, offscreen: OffscreenCanvas) {
      const placeholder = new WeakRef(this);
      placeholders.set(offscreen, placeholder);
      transferred = [...transferred.filter((other) => other.deref()), placeholder];
      canvases.set(this, true);
    },
  });

  const surfaces: Surfaces = {
    worked: false,
    everWorked: false,
    cameLate: false,
    current: undefined,
    onWork: undefined,
    drawListeners: [],
    watchDraws(listener) {
      surfaces.drawListeners = [...surfaces.drawListeners, listener];
      return () => void (surfaces.drawListeners = surfaces.drawListeners.filter((other) => other !== listener));
    },
    elsewhere() {
      let count = 0;
      for (let index = 0; index < transferred.length; index++) if (transferred[index]!.deref()?.isConnected) count++;
      return count;
    },
    enter(gl) {
      meet(gl, true);
      surfaces.worked = surfaces.everWorked = true;
      surfaces.current = gl;
      aimPasses(passes, gl);
      surfaces.onWork?.(gl);
    },
    present(canvas) {
      surfaces.cameLate ||= !canvases.has(canvas);
      canvases.set(canvas, true);
      surfaces.worked = surfaces.everWorked = true;
    },
    startFrame() {
      surfaces.worked = false;
      surfaces.current = undefined;
      passes.startFrame();
    },
    canvases: () => canvases.keys(),
    onContext: (listener) => void listeners.push(listener),
  };
  return surfaces;
}
