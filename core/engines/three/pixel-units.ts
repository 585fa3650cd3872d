// Without a scaler, nothing converts a shader that measures in pixels, and a lower pixel ratio would move or resize it.
import type { WebGLRenderer } from 'three';
import { intercept } from '../../kernel/support/index.ts';
import { undoAll, type Quality, type Undo } from '../kit/index.ts';
import { sourcesOf } from './shaders.ts';

export const IN_PIXELS = 'it has a shader that measures in pixels, and cvarcade was attached after the first frame';

/** three's own chunks use a pixel's place only for noise. */
const PIXEL_PLACE = /gl_FragCoord(?!\.[zw])/;
const STOCK_NOISE = /(rand|Noise)\(gl_FragCoord\.xy\)/g;
/** three multiplies the size of its own points by the ratio, which is right for the canvas alone. */
const STOCK_POINTS = /gl_PointSize=size;#ifdefUSE_SIZEATTENUATION[^#]*/;

/** Its answer changes only between frames, since a new ratio clears the canvas. */
export function watchPixelUnits(
  quality: Quality,
  renderer: WebGLRenderer,
): { areUsed(this: void): boolean; dispose: Undo } {
  const read = new WeakSet<object>();
  const found = { inPixels: false, stockPoints: false, sceneInTarget: false };
  let areUsed = false;

  function look(): void {
    if (areUsed) return;
    for (const program of renderer.info.programs ?? []) {
      if (read.has(program)) continue;
      read.add(program);
      const [vertex, fragment] = sourcesOf(renderer, program);
      const ownVertex = vertex.replace(STOCK_POINTS, '');
      found.stockPoints ||= ownVertex !== vertex;
      found.inPixels ||= ownVertex.includes('gl_PointSize') || PIXEL_PLACE.test(fragment.replace(STOCK_NOISE, ''));
    }
    areUsed = found.inPixels || (found.stockPoints && found.sceneInTarget);
    if (areUsed) quality.log('warn', `The resolution is not scaled, since ${IN_PIXELS}. Attach it sooner.`);
  }

  look();
  return {
    areUsed: () => areUsed,
    dispose: undoAll(
      quality.frames.watch({ begin: look, end() {} }),
      intercept(renderer, 'render', (render, scene, camera) => {
        found.sceneInTarget ||= 'isScene' in scene && !!renderer.getRenderTarget();
        render(scene, camera);
      }),
    ),
  };
}
