// Lets instancing and levels of detail rewrite a scene's rendering groups, after the engine's culling and before it draws.
import type { AbstractEngine, Mesh, Scene, ShadowGenerator, SubMesh } from '@babylonjs/core';
import type { Extension } from '../../kernel/runtime/index.ts';
import { patchMethod } from '../../kernel/support/index.ts';
import { baseOf, hasFields, Loans, undoAll, type Quality, type Undo } from '../kit/index.ts';
import { Backoff, MIN_INDICES } from '../meshes/index.ts';
import type { BabylonCvars } from './cvars.ts';
import { rewriteList } from './instancing.ts';
import { listen } from './listen.ts';
import { createLods, type Lods, type LodView } from './lods.ts';
import { createStandIns, MESH_FIELDS, type StandIns } from './stand-ins.ts';

const LISTS = ['_opaqueSubMeshes', '_alphaTestSubMeshes', '_transparentSubMeshes'] as const;
const FEATURES = 'Instancing, with r.LODPixelError,';

type Group = Record<(typeof LISTS)[number], { data: SubMesh[]; length: number }> & {
  _scene: Scene;
  _opaqueSortCompareFn: unknown;
  _alphaTestSortCompareFn: unknown;
  render(custom: unknown, ...more: unknown[]): void;
};

export interface DrawLists {
  /** Rewrites the draws of the scene's active camera, until the loans are returned. */
  open(scene: Scene, loans: Loans): void;
  dispose: Undo;
}

/** The group's draws are in the engine's own order, which is only by material. */
function hasStockOrder(group: Group): boolean {
  const stock: unknown = Reflect.get(group.constructor, 'PainterSortCompare');
  return group._opaqueSortCompareFn === stock && group._alphaTestSortCompareFn === stock;
}

/** These need more of each mesh than its matrix, or go by each sub-mesh as they draw. */
const isLeftAlone = (scene: Scene): boolean =>
  scene.needsPreviousWorldMatrices ||
  scene.floatingOriginMode ||
  scene.forceWireframe ||
  scene.forcePointsCloud ||
  scene._activeMeshesFrozenButKeepClipping ||
  !!scene.prePassRenderer?.enabled;

const generatorDrawnBy = (custom: unknown, { lights }: Scene): ShadowGenerator | undefined =>
  lights
    .flatMap((light) => [...(light.getShadowGenerators()?.values() ?? [])] as ShadowGenerator[])
    .find((generator) => generator.getShadowMap()?.customRenderFunction === custom);

const isDense = ({ indexCount, verticesCount }: SubMesh): boolean => (indexCount || verticesCount) >= MIN_INDICES;

export function scaleDrawLists(quality: Quality, { cvar }: Extension<BabylonCvars>, engine: AbstractEngine): DrawLists {
  const merges = cvar('r.MeshDrawCommands.DynamicInstancing');
  const pixelError = cvar('r.LODPixelError');
  const backoff = new Backoff<Group>();
  const lodsOf = new Map<Scene, Lods>();
  const current: { scene?: Scene; lods?: LodView } = {};
  let standIns: StandIns | undefined;
  let unpatch: Undo | undefined;

  function lodViewOf(scene: Scene): LodView | undefined {
    const camera = scene.activeCamera;
    // A headset's views, and any that goes to a texture, have sizes of their own.
    if (!pixelError.value || !camera || camera.outputRenderTarget) return undefined;
    if (!lodsOf.has(scene)) {
      const lods = createLods(quality, scene);
      const forget = listen(scene.onDisposeObservable, () => lodsOf.get(scene)!.dispose());
      lodsOf.set(scene, { ...lods, dispose: undoAll(lods.dispose, forget, () => lodsOf.delete(scene)) });
    }
    return (current.lods ??= lodsOf.get(scene)!.open(camera, pixelError.value));
  }

  function rewrite(group: Group, custom: unknown, loans: Loans): void {
    const scene = group._scene;
    const shadows = custom ? generatorDrawnBy(custom, scene) : undefined;
    // Any other pass with a function of its own, such as a glow's, may choose by the mesh.
    if (
      custom &&
      (!shadows || !!shadows.customAllowRendering || shadows.onBeforeShadowMapRenderMeshObservable.hasObservers())
    )
      return;
    // A shadow that is drawn once would stay coarse as the player comes near.
    const isLive = shadows ? shadows.getShadowMap()!.refreshRate === 1 : !scene._isInIntermediateRendering();
    const lods = isLive ? lodViewOf(scene) : undefined;
    const looks = merges.value && backoff.isDue(group);
    let hasLikeDraws = false;

    for (const name of LISTS) {
      const { data, length } = group[name];
      const all = data.slice(0, length);
      if (!looks && !(lods && all.some(isDense))) continue;
      const mayReorder = name !== '_transparentSubMeshes' && (!!shadows || hasStockOrder(group));
      const result = rewriteList({ standIns: standIns!, mayReorder, merges: looks, lods, shadows }, all);
      hasLikeDraws ||= result.hasLikeDraws;
      loans.lend(group, name, { data: result.subMeshes, length: result.subMeshes.length });
    }
    if (looks) backoff.note(group, group._opaqueSubMeshes.length + group._alphaTestSubMeshes.length, hasLikeDraws);
  }

  /** The engine's classes are known only from a scene that has a mesh. */
  function patch(scene: Scene, mesh: object): Undo {
    const group = scene.renderingManager?.getRenderingGroup?.(0) as unknown as Group | undefined;
    if (!hasFields(quality, FEATURES, group, ...LISTS, '_scene', '_opaqueSortCompareFn')) return () => {};
    if (!hasFields(quality, FEATURES, mesh, ...MESH_FIELDS, '_thinInstanceDataStorage')) return () => {};
    const made = (standIns = createStandIns(baseOf(mesh as Mesh, '_processRendering')));
    return undoAll(
      patchMethod(
        Object.getPrototypeOf(group) as Group,
        'render',
        (render) =>
          function (...args) {
            if (this._scene !== current.scene) return render.apply(this, args);
            const loans = new Loans();
            try {
              rewrite(this, args[0], loans);
              render.apply(this, args);
            } finally {
              loans.takeBack();
              made.coarser.clear();
            }
          },
      ),
      made.dispose,
    );
  }

  function clear(): void {
    standIns?.clear();
    for (const lods of lodsOf.values()) lods.clear();
  }

  return {
    open(scene, loans) {
      // WebGPU would have each draw of a frame read the last matrices that were written.
      if ((!merges.value && !pixelError.value) || engine.isWebGPU || !engine.getCaps().instancedArrays) return;
      const mesh = unpatch ? undefined : scene.meshes.find((one) => one.getClassName() === 'Mesh');
      if (mesh) unpatch = patch(scene, mesh);
      if (!standIns || isLeftAlone(scene)) return;
      standIns.nextPass();
      current.lods = undefined;
      loans.lend(current, 'scene', scene);
    },
    dispose: undoAll(
      merges.subscribe(() => standIns?.clear()),
      pixelError.subscribe((error) => error || clear()),
      listen(engine.onContextLostObservable, clear),
      () => lodsOf.forEach((lods) => lods.dispose()),
      () => unpatch?.(),
    ),
  };
}
