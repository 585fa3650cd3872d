import type { Camera, LOD, Mesh, Object3D, Points, WebGLRenderer } from 'three';
import type { Extension } from '../../kernel/runtime/index.ts';
import { intercept, IterableWeakMap } from '../../kernel/support/index.ts';
import { FULL_DETAIL, undoAll, type Tag, type Undo } from '../kit/index.ts';
import type { Canvas } from './canvas.ts';
import type { ThreeCvars } from './cvars.ts';
import { createMaterials, type Materials } from './materials.ts';
import type { Pass } from './pass.ts';
import { createPixelUnits } from './pixel-units.ts';
import { watchRecordings } from './recordings.ts';
import { isWebGlRenderer, type ThreeRenderer } from './renderer.ts';
import { createShadows, isCaster } from './shadows.ts';
import { createTextures } from './textures.ts';
import { createViewDistance, skipLevels } from './view-distance.ts';

export interface Scenes extends Pick<Materials, 'setVariants' | 'hasVariants'> {
  tag: Tag<Object3D>;
  /** Whether an object of any scene drawn so far passes the test. */
  some(test: (object: Object3D) => boolean): boolean;
  dispose: Undo;
}

/** Tags are kept in `userData`, so that a clone has them, and a glTF file can. */
export const isHiddenAt = (detail: number, { userData }: Object3D): boolean =>
  userData.detailMode > detail || userData.maxDetailMode < detail;

/** Applies the cvars to whatever the renderer is given to draw, as it is at that moment. */
export function scaleScenes(
  extension: Extension<ThreeCvars>,
  renderer: ThreeRenderer,
  pass: Pass,
  canvas: () => Canvas,
): Scenes {
  const detailMode = extension.cvar('r.DetailMode');
  const minLod = extension.cvar('r.MinLOD');
  const shadows = createShadows(extension, renderer, pass);
  const textures = createTextures(extension, renderer, pass);
  const pixelUnits = createPixelUnits(renderer, pass, canvas);
  const materials = createMaterials(extension, pass, { shadows, textures, pixelUnits });
  const recordings = watchRecordings(extension, renderer);
  const viewDistance = createViewDistance(extension, renderer, pass, canvas);
  const scaledIn = new IterableWeakMap<Object3D, number>();
  /** Until something is tagged for low detail alone, full detail needs no look at the tags. */
  let hasStandIns = false;

  /** Runs for every object in every frame, so a plain mesh costs a few reads and no look-up. */
  function scaleObject(object: Object3D, detail: number): void {
    if ((detail < FULL_DETAIL || hasStandIns) && isHiddenAt(detail, object)) return pass.lend(object, 'visible', false);
    // Hidden objects too: an LOD or a callback may show them once the pass is under way.
    const { material, children } = object as Mesh;
    if (material) materials.scale(object as Mesh | Points, material);
    for (let index = 0; index < children.length; index++) scaleObject(children[index]!, detail);
    if (material) return;
    recordings.refresh(object);
    if (isCaster(object)) shadows.noteLight(object);
    else if ((object as LOD).isLOD) skipLevels(pass, object as LOD, minLod.value);
  }

  function scaleScene(root: Object3D, camera: Camera): void {
    // Shadows and mirrors draw a scene again from inside its pass.
    if (scaledIn.get(root) === pass.id) return;
    scaledIn.set(root, pass.id);
    if (pass.depth === 1) pixelUnits.measure();
    scaleObject(root, detailMode.value);
    shadows.scaleNoted(camera);
    materials.endWalk();
    textures.scaleNoted();
  }

  const webGl = renderer as WebGLRenderer;
  return {
    setVariants: materials.setVariants,
    hasVariants: materials.hasVariants,
    tag(object, min, max = Infinity) {
      // A clone copies `userData` through JSON, which has no Infinity.
      Object.assign(object.userData, { detailMode: min, maxDetailMode: Math.min(max, FULL_DETAIL) });
      hasStandIns ||= isHiddenAt(FULL_DETAIL, object);
      return object;
    },
    some(test) {
      const isOrHolds = (object: Object3D): boolean => test(object) || object.children.some(isOrHolds);
      return scaledIn.keys().some(isOrHolds);
    },
    dispose: undoAll(
      intercept(webGl, 'render', (render, scene, camera) =>
        pass.run(() => {
          scaleScene(scene, camera);
          return viewDistance.draw(scene, camera, render);
        }),
      ),
      // What a game warms up must be what it will draw. The WebGPU renderer compiles later, when the loans are over.
      isWebGlRenderer(renderer)
        ? intercept(renderer, 'compile', (compile, ...args) =>
            pass.run(() => (scaleScene(args[0], args[1]), compile(...args))),
          )
        : () => {},
      intercept(webGl, 'initTexture', (init, texture) =>
        pass.run(() => (textures.note(texture, false), textures.scaleNoted(), init(texture))),
      ),
      materials.dispose,
      pixelUnits.dispose,
      textures.dispose,
      shadows.dispose,
      recordings.dispose,
    ),
  };
}
