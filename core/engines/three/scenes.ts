import type { Camera, LOD, Mesh, Object3D, Scene, WebGLRenderer } from 'three';
import type { Extension } from '../../runtime/api.ts';
import { intercept } from '../adapter.ts';
import type { ThreeCvars } from './cvars.ts';
import { createMaterials, type Materials } from './materials.ts';
import { Pass, type ThreeRenderer } from './pass.ts';
import { watchRecordings } from './recordings.ts';
import { createShadows, isCaster } from './shadows.ts';
import { createTextures } from './textures.ts';
import { scaleViewDistance, skipLevels } from './view-distance.ts';

export interface Scenes {
  setVariants: Materials['setVariants'];
  dispose(this: void): void;
}

/** Applies the cvars to whatever the renderer is given to draw, as it is at that moment. */
export function scaleScenes(
  extension: Extension<ThreeCvars>,
  renderer: ThreeRenderer,
  beforePicture: () => void,
): Scenes {
  const detailMode = extension.cvar('r.DetailMode');
  const minLod = extension.cvar('r.MinLOD');
  const viewDistance = extension.cvar('r.ViewDistanceScale');
  const pass = new Pass();
  const shadows = createShadows(extension, renderer, pass);
  const textures = createTextures(extension, renderer, pass);
  const materials = createMaterials(extension, renderer, pass, textures);
  const recordings = watchRecordings(extension, renderer);
  const scaledIn = new WeakMap<Object3D, number>();
  let depth = 0;

  function scaleObject(object: Object3D): void {
    if (object.userData.detailMode > detailMode.value) return pass.lend(object, 'visible', false);
    recordings.refresh(object);
    if ((object as Mesh).material) materials.scale(object as Mesh);
    else if ((object as LOD).isLOD) skipLevels(pass, object as LOD, minLod.value);
    else if (isCaster(object)) shadows.scale(object);
    // Hidden objects too: an LOD or a callback may show them once the pass is under way.
    for (const child of object.children) scaleObject(child);
  }

  /** Shadows and mirrors draw a scene again from inside its pass. */
  function isNew(object: Object3D): boolean {
    if (scaledIn.get(object) === pass.id) return false;
    scaledIn.set(object, pass.id);
    return true;
  }

  function scaleScene(root: Object3D, camera: Camera): void {
    if (!isNew(root)) return;
    shadows.scaleRenderer();
    scaleObject(root);
    if ((root as Scene).isScene && !renderer.xr.isPresenting && isNew(camera)) {
      scaleViewDistance(pass, root as Scene, camera, viewDistance.value);
    }
  }

  function inPass<Args extends unknown[]>(
    scale: (...args: Args) => void,
  ): (call: (...args: Args) => unknown, ...args: Args) => unknown {
    return (call, ...args) => {
      depth++;
      try {
        scale(...args);
        return call(...args);
      } finally {
        if (!--depth) pass.end();
      }
    };
  }

  function beforeDrawing(): void {
    if (!depth && !renderer.getRenderTarget()) beforePicture();
  }

  const withScene = inPass(scaleScene);
  const webGl = renderer as WebGLRenderer;
  const undo = [
    intercept(webGl, 'render', (render, scene, camera) => {
      beforeDrawing();
      return withScene(render, scene, camera);
    }),
    intercept(webGl, 'clear', (clear, ...buffers) => {
      beforeDrawing();
      return clear(...buffers);
    }),
    // What a game warms up must be what it will draw. The WebGPU renderer compiles later, when the loans are over.
    intercept(webGl, 'initTexture', inPass(textures.scale)),
    ...('isWebGLRenderer' in renderer ? [intercept(webGl, 'compile', withScene)] : []),
    materials.dispose,
    textures.dispose,
    shadows.dispose,
    recordings.dispose,
  ];
  return { setVariants: materials.setVariants, dispose: () => undo.forEach((step) => step()) };
}
