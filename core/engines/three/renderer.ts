import type { WebGLRenderer } from 'three';
import type { WebGPURenderer } from 'three/webgpu';

export type ThreeRenderer = WebGLRenderer | WebGPURenderer;

export const isWebGlRenderer = (renderer: ThreeRenderer): renderer is WebGLRenderer => !('backend' in renderer);

/** Read off the canvas or the page, since this entry loads without three. `NaN` in a worker, where neither tells. */
export function revisionOf({ domElement }: ThreeRenderer): number {
  const label: unknown = domElement.dataset?.engine ?? Reflect.get(globalThis, '__THREE__');
  return Number(/\d+/.exec(String(label))?.[0]);
}

export const OLDEST = { WebGLRenderer: 139, WebGPURenderer: 181 };

export const kindOf = (renderer: ThreeRenderer): keyof typeof OLDEST =>
  isWebGlRenderer(renderer) ? 'WebGLRenderer' : 'WebGPURenderer';

/** An unknown revision is given the benefit of the doubt. */
export const supportsThree = (renderer: ThreeRenderer): boolean => !(revisionOf(renderer) < OLDEST[kindOf(renderer)]);
