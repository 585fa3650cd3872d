// Finds a page's or a worker's WebGL contexts, and gives each one scaler, whichever copy of this code asks first.
import { IterableWeakMap, shared } from '../kernel/support/index.ts';
import { CANVASES, CONTEXTS, patchClasses } from './layer.ts';
import { createScaler, type Scaler } from './scaler.ts';
import type { Gl } from './state.ts';
import { limitTextures, type TextureLimits } from './texture-limits.ts';

export type AnyGl = WebGLRenderingContext | WebGL2RenderingContext;

export interface ScaledContext {
  gl: AnyGl;
  scaler: Scaler;
  textures: TextureLimits;
}

const contexts = (): IterableWeakMap<object, ScaledContext> => shared('contexts', () => new IterableWeakMap());

export const findContext = (canvas: object): ScaledContext | undefined => contexts().get(canvas);

/** Its hooks stay for good, since the shaders that they have converted do. They change nothing until they are told to. */
export function hookContext(gl: AnyGl): ScaledContext {
  if (!findContext(gl.canvas)) {
    const scaler = createScaler(gl as Gl);
    contexts().set(gl.canvas, { gl, scaler, textures: limitTextures(gl as Gl, scaler) });
  }
  return findContext(gl.canvas)!;
}

export interface ContextListener {
  /** Asked when a context with samples is about to be made. */
  allowsSamples(): boolean;
  /** Told of each context once: as it is made, at once if it has a scaler, or else when it is next used. */
  meet(gl: AnyGl): void;
}

/** Returns how to stop. */
export function watchContexts(listener: ContextListener): () => void {
  const met = new WeakSet<AnyGl>();
  let isWatching = true;

  function meet(gl: AnyGl): void {
    if (isWatching && !met.has(gl) && met.add(gl)) listener.meet(gl);
  }

  const releases = [
    ...patchClasses(
      CANVASES,
      ['getContext'],
      (getContext) =>
        function (...args) {
          if (!String(args[0]).includes('webgl')) return getContext.apply(this, args);
          const { antialias: wantsSamples = true } = (args[1] ?? {}) as WebGLContextAttributes;
          const attributes =
            isWatching && wantsSamples && !listener.allowsSamples()
              ? { ...(args[1] as object), antialias: false }
              : args[1];
          const gl = getContext.call(this, args[0], attributes) as AnyGl | null;
          if (gl) meet(gl);
          return gl;
        },
    ),
    ...patchClasses(
      CONTEXTS,
      ['createShader', 'clear'],
      (original) =>
        function (argument) {
          meet(this as AnyGl);
          return original.call(this, argument);
        },
    ),
  ];
  contexts().forEach(({ gl }) => meet(gl));
  return () => {
    isWatching = false;
    for (const release of releases) release();
  };
}
