import type { Scene, ShadowGenerator } from '@babylonjs/core';
import type { Extension } from '../../kernel/runtime/index.ts';
import { IterableWeakMap } from '../../kernel/support/index.ts';
import { FULL_DETAIL, hasFields, holdOff, Loans, undoAll, type Quality, type Undo } from '../kit/index.ts';
import type { BabylonCvars } from './cvars.ts';

export interface Shadows {
  /** Call before the scene's targets are drawn. */
  scale(): void;
  dispose: Undo;
}

type Internals = { _mapSize: number; _disposeBlurPostProcesses(): void };
const INTERNALS = ['_mapSize', '_disposeBlurPostProcesses'];

/** The depth tests of a shadow map: `LESS`, and `GREATER` for a reversed buffer. */
const [LESS, GREATER] = [513, 516];

/** Setting `mapSize` would make another map, without the refresh rate, predicate and observers that the game gave this one. */
function resizeMap(generator: ShadowGenerator, size: number): void {
  const map = generator.getShadowMap();
  if (!map) return;
  const { samplingMode, depthStencilTexture } = map;
  const layers = map.getRenderLayers();
  const internals = generator as unknown as Internals;
  internals._mapSize = size;
  internals._disposeBlurPostProcesses();

  const loans = new Loans();
  loans.lend(map.onResizeObservable, 'hasObservers', () => false);
  map.resize(layers ? ({ width: size, height: size, layers } as { width: number; height: number }) : size);
  loans.takeBack();
  map.updateSamplingMode(samplingMode);
  const isReversed = generator.getLight().getEngine().useReverseDepthBuffer;
  if (depthStencilTexture) map.createDepthStencilTexture(isReversed ? GREATER : LESS, true);
  map.resetRefreshCounter();
}

/** A frozen material would go on sampling a map that is no longer drawn. */
function rebuildShaders(scene: Scene): void {
  const { blockMaterialDirtyMechanism } = scene;
  scene.blockMaterialDirtyMechanism = false;
  for (const material of scene.materials) if (material.isFrozen) material.markDirty(true);
  scene.blockMaterialDirtyMechanism = blockMaterialDirtyMechanism;
}

export function scaleShadows(quality: Quality, { cvar }: Extension<BabylonCvars>, scene: Scene, loans: Loans): Shadows {
  const [enable, maxResolution, detail] = [
    cvar('r.Shadow.Enable'),
    cvar('r.Shadow.MaxResolution'),
    cvar('r.DetailMode'),
  ];
  const sizes = new IterableWeakMap<ShadowGenerator, { own: number; given: number }>();
  let switchOn: Undo | undefined;
  /** Whether a shader of the game's own samples a map, and so would be wrong if it were not drawn. */
  let areNeeded = false;

  /** For shadows that are drawn only once. */
  const redraw = (): void => sizes.forEach((_, generator) => generator.getShadowMap()?.resetRefreshCounter());

  function turn(isOn: boolean): void {
    if (isOn === !switchOn) return;
    switchOn?.();
    switchOn = isOn ? undefined : holdOff(scene, 'shadowsEnabled');
    rebuildShaders(scene);
    redraw();
  }

  function scaleGenerator(generator: ShadowGenerator): void {
    let size = sizes.get(generator);
    if (size?.given !== generator.mapSize) {
      size = sizes.set(generator, { own: generator.mapSize, given: generator.mapSize });
      const map = generator.getShadowMap();
      areNeeded ||= !!map && scene.materials.some((material) => material.hasTexture(map));
    }
    const wanted = Math.min(size.own, maxResolution.value || Infinity);
    if (wanted !== size.given && !hasFields(quality, 'r.Shadow.MaxResolution', generator, ...INTERNALS)) return;
    if (wanted !== size.given) resizeMap(generator, (size.given = wanted));
    // The author's biases keep surfaces from shadowing themselves at the author's size of texel.
    loans.lend(generator, 'bias', generator.bias * (size.own / wanted));
    loans.lend(generator, 'normalBias', generator.normalBias * (size.own / wanted));
  }

  return {
    scale() {
      for (const light of scene.lights) {
        for (const generator of light.getShadowGenerators()?.values() ?? [])
          scaleGenerator(generator as ShadowGenerator);
      }
      turn(enable.value || areNeeded);
    },
    dispose: undoAll(detail.subscribe(redraw), () => {
      if (scene.isDisposed) return;
      turn(true);
      sizes.forEach(
        ({ own, given }, generator) => own !== given && generator.mapSize === given && resizeMap(generator, own),
      );
      if (detail.value < FULL_DETAIL) redraw();
    }),
  };
}
