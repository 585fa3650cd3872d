import type { Material, Vector2 } from 'three';
import type { Extension } from '../runtime/api.ts';
import { adapterOf, type Quality } from './adapter.ts';
import { governPixelRatio, type Surface } from './pixel-ratio.ts';
import { paceAnimationLoop } from './three/animation-loop.ts';
import { threeCvars, type ThreeCvars } from './three/cvars.ts';
import type { Variants } from './three/materials.ts';
import type { ThreeRenderer } from './three/pass.ts';
import { scaleScenes } from './three/scenes.ts';

export { threeCvars, type Variants };

export interface ThreeOptions {
  /** Told each pixel ratio that the renderer is given, for an `EffectComposer` or the game's own render targets. */
  onPixelRatio?: (ratio: number) => void;
}

export interface ThreeAdapter extends Extension<ThreeCvars> {
  /** Names what to draw in place of a material, on every mesh that has it, below `r.MaterialQualityLevel` 2. */
  variants(this: void, material: Material, variants: Variants): void;
}

function surfaceOf(renderer: ThreeRenderer, { onPixelRatio }: ThreeOptions): Surface {
  // Stands in for a `Vector2`, so that this entry loads without three.
  const size = {
    width: 0,
    height: 0,
    set(width: number, height: number): void {
      size.width = width;
      size.height = height;
    },
  };
  return {
    canvas: renderer.domElement,
    size() {
      // A headset has its own resolution, and a surface of no size is left alone.
      if (renderer.xr.isPresenting) size.set(0, 0);
      else renderer.getSize(size as unknown as Vector2);
      return size;
    },
    ratio: () => renderer.getPixelRatio(),
    setRatio(ratio) {
      renderer.setPixelRatio(ratio);
      onPixelRatio?.(ratio);
    },
  };
}

/** Scales all that a WebGL or WebGPU renderer draws, until `dispose()`. Call it before `setAnimationLoop`. */
export function attachThree(quality: Quality, renderer: ThreeRenderer, options: ThreeOptions = {}): ThreeAdapter {
  const extension = quality.extend(threeCvars);
  const pixelRatio = governPixelRatio(quality, surfaceOf(renderer, options));
  const scenes = scaleScenes(extension, renderer, pixelRatio.fit);
  const undo = [paceAnimationLoop(quality, renderer), scenes.dispose, pixelRatio.dispose];
  return { ...adapterOf(extension, undo), variants: scenes.setVariants };
}
