import type { Material } from 'three';
import type { Extension } from '../runtime/api.ts';
import { adapterOf, intercept, type Quality } from './adapter.ts';
import { governPixelRatio } from './pixel-ratio.ts';
import { paceAnimationLoop } from './three/animation-loop.ts';
import { threeCvars, type ThreeCvars } from './three/cvars.ts';
import type { Variants } from './three/materials.ts';
import type { ThreeRenderer } from './three/pass.ts';
import { scaleScenes } from './three/scenes.ts';
import { surfaceOf } from './three/surface.ts';

export { threeCvars, type Variants };

export interface ThreeOptions {
  /** Told each pixel ratio that the renderer is given, for an `EffectComposer` or the game's own render targets. */
  onPixelRatio?: (ratio: number) => void;
}

export interface ThreeAdapter extends Extension<ThreeCvars> {
  /** Names what to draw in place of a material, on every mesh that has it, below `r.MaterialQualityLevel` 2. */
  variants(this: void, material: Material, variants: Variants): void;
}

/** Scales all that a WebGL or WebGPU renderer draws, until either is disposed. Call it before `setAnimationLoop`. */
export function attachThree(quality: Quality, renderer: ThreeRenderer, options: ThreeOptions = {}): ThreeAdapter {
  const extension = quality.extend(threeCvars);
  const pixelRatio = governPixelRatio(quality, surfaceOf(renderer, options.onPixelRatio));
  const scenes = scaleScenes(extension, renderer, pixelRatio.fit);
  const adapter = adapterOf(extension, [
    paceAnimationLoop(quality, renderer),
    // The game's own targets have to be resized before they are drawn to, which is before the canvas is.
    ...(options.onPixelRatio ? [quality.link.watchFrames({ begin: pixelRatio.fit, end() {} })] : []),
    scenes.dispose,
    pixelRatio.dispose,
    intercept(renderer, 'dispose', (dispose) => {
      adapter.dispose();
      return dispose();
    }),
  ]);
  return { ...adapter, variants: scenes.setVariants };
}
