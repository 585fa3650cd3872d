// Gives a framebuffer's attachments one real size, as a pass to it begins.
import type { Resampler } from './resampler.ts';
import { fitToScene, whyWhole } from './sizing.ts';
import { isSameSize, RENDERBUFFER, type Framebuffer, type Size, type State, type Surface } from './state.ts';

export interface Targets {
  fit(framebuffer: Framebuffer, scene: Size, maxSamples: number): void;
  /** Makes a framebuffer as complete as the game has made it, for a call that does not draw. */
  align(this: void, framebuffer: Framebuffer): void;
}

function isLikeFirst({ real }: Surface, _: number, surfaces: Surface[]): boolean {
  return isSameSize(real, surfaces[0]!.real) && real.samples === surfaces[0]!.real.samples;
}

export function createTargets(state: State, { resize }: Resampler): Targets {
  const maxSide = state.raw.getParameter(state.raw.MAX_RENDERBUFFER_SIZE) as number;
  const fitted = { width: 0, height: 0 };

  /** What keeps one attachment whole keeps the others, and through a shared depth buffer those of other framebuffers. */
  function shareReasons(surfaces: Surface[]): void {
    const first = surfaces[0]!;
    if (!state.isWebGl2 && first.kind === RENDERBUFFER) first.keep('cannot be copied');
    for (const surface of surfaces) {
      if (!surface.format) surface.keep('holds data, or was made before the scaler');
      first.keep(surface.keptBecause, surface.keptUntil);
    }
    for (const surface of surfaces) surface.keep(first.keptBecause, first.keptUntil);
  }

  function scaledSize(surfaces: Surface[], scene: Size): Size | undefined {
    const first = surfaces[0]!;
    if (first.keptUntil >= state.frame) return undefined;
    // What this frame has drawn already stays as it is, since samples cannot be copied.
    for (const surface of surfaces) {
      if (surface.writtenAt === state.frame) return surface.isScaled ? surface.real : undefined;
    }
    if (isSameSize(scene, state.canvas) || whyWhole(state, first, scene)) return undefined;
    fitToScene(state, first, scene, fitted);
    return Math.max(fitted.width, fitted.height) <= maxSide ? fitted : undefined;
  }

  function setSize(surface: Surface, size: Size, samples: number): void {
    const isRight = isSameSize(surface.real, size) && surface.real.samples === samples;
    if (!isRight && surface.format) resize(surface, size, samples);
  }

  return {
    fit({ surfaces, isForeign }, scene, maxSamples) {
      shareReasons(surfaces);
      const size = scaledSize(surfaces, scene);
      let limit = maxSamples < 2 ? 0 : maxSamples;
      for (const { format } of surfaces) if (isForeign || !format) limit = Infinity;
      for (const surface of surfaces) setSize(surface, size ?? surface, Math.min(surface.samples, limit));
    },
    align({ surfaces }) {
      if (!surfaces.every(isLikeFirst)) for (const surface of surfaces) setSize(surface, surface, surface.samples);
    },
  };
}
