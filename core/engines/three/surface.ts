import type { Vector2, Vector4 } from 'three';
import type { Surface } from '../pixel-ratio.ts';
import type { ThreeRenderer } from './pass.ts';

/** Takes the place of a vector that the renderer writes to, so that this entry loads without three. */
class Area {
  x = 0;
  y = 0;
  width = 0;
  height = 0;

  set(width: number, height: number): void {
    this.width = width;
    this.height = height;
  }

  copy({ x, y, width, height }: Vector4): void {
    Object.assign(this, { x, y, width, height });
  }
}

export function surfaceOf(renderer: ThreeRenderer, onRatio?: (ratio: number) => void): Surface {
  const [size, viewport, scissor] = [new Area(), new Area(), new Area()];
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
      // A new ratio resets the viewport, and leaves the scissor in the old pixels.
      renderer.getViewport(viewport as unknown as Vector4);
      renderer.getScissor(scissor as unknown as Vector4);
      renderer.setPixelRatio(ratio);
      renderer.setViewport(viewport.x, viewport.y, viewport.width, viewport.height);
      renderer.setScissor(scissor.x, scissor.y, scissor.width, scissor.height);
      onRatio?.(ratio);
    },
  };
}
