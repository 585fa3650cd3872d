// Lets instancing and levels of detail rewrite the WebGL renderer's draws, after its culling and before it draws.
import type { Material, Mesh, Object3D, Scene, WebGLRenderer } from 'three';
import { baseOf, hasFields, undoAll } from '../kit/index.ts';
import type { instancingFeature, lodFeature } from '../meshes/index.ts';
import { newObject, type Draw, type RenderList, type Stage } from './draws.ts';
import { createInstancing, type Batch, type Merging } from './instancing.ts';
import { createLods, type Substitutes } from './lods.ts';
import { isWebGlRenderer } from './renderer.ts';
import type { Context, Scaler, View } from './scaler.ts';
import { isCaster } from './shadows.ts';

type DrawDirect = WebGLRenderer['renderBufferDirect'];

const FEATURES = 'Instancing, with r.LODPixelError,';

const isDepthMaterial = (material: Material): boolean =>
  'isMeshDepthMaterial' in material || 'isMeshDistanceMaterial' in material;

const materialOf = ({ material }: Mesh, group: { materialIndex?: number } | null): Material =>
  Array.isArray(material) ? material[group?.materialIndex ?? 0]! : material;

export function scaleDraws(context: Context<typeof instancingFeature & typeof lodFeature>): Scaler {
  const { quality, renderer: anyRenderer } = context;
  if (!isWebGlRenderer(anyRenderer)) return {};
  const renderer = anyRenderer;
  if (!hasFields(quality, FEATURES, renderer, 'renderLists', 'renderBufferDirect', 'properties')) return {};

  const merges = context.cvar('r.MeshDrawCommands.DynamicInstancing');
  const pixelError = context.cvar('r.LODPixelError');
  const [instancing, lods] = [createInstancing(), createLods(quality)];
  const lenders = new WeakMap<View, () => void>();
  /**
   * The last child of a scene, while three goes through it for the view and for each shadow map. When three asks for its
   * layers, all the game's draws are known, and its children are the way to have three upload and draw our own.
   */
  let tail: Object3D | undefined;
  let onTail = (): void => {};
  /** The game has given the opaque draws an order of its own, which may matter. */
  let hasOwnOrder = false;
  /** A shadow that is drawn once would stay coarse as the player comes near. */
  let hasStillShadows = false;

  function createTail(scene: Object3D): Object3D {
    const made = newObject(scene);
    made.layers.test = () => (onTail(), false);
    return made;
  }

  /** Returns how to put the hooks in place, which is done again after each of the game's callbacks. */
  function open(view: View): () => void {
    const { scene, drawing } = view;
    const stage: Stage = { view, renderer, base: baseOf(scene, 'onBeforeRender'), visitors: [] };
    const merging: Merging | undefined = merges.value ? instancing.begin(stage) : undefined;
    const simplifiesShadows = renderer.shadowMap.autoUpdate && !hasStillShadows;
    const lists = renderer.renderLists as unknown as { get: (...args: unknown[]) => RenderList };
    const { get } = lists;
    const { renderBufferDirect } = renderer as { renderBufferDirect: DrawDirect };
    let list: RenderList | undefined;
    let substitutes: Substitutes | undefined;
    let isListed = false;

    function getList(...args: unknown[]): RenderList {
      const { sort } = (list = get(...args));
      drawing.lend(list, 'sort', (order, ...more) => ((hasOwnOrder = !!order), sort(order, ...more)));
      return list;
    }

    function reachTail(): void {
      tail!.children = stage.visitors = [];
      if (isListed) return merging?.flushShadows();
      isListed = true;
      if (!list?.opaque) return;
      if (pixelError.value) substitutes = lods.simplifyList(stage, list, pixelError.value);
      if (renderer.sortObjects && !hasOwnOrder) merging?.mergeList(list);
    }

    const drawDirect: DrawDirect = (camera, inScene, geometry, material, object, group) => {
      const draw = (what: Pick<Draw, 'geometry' | 'group'>, mesh = object): void =>
        renderBufferDirect.call(renderer, camera, inScene, what.geometry, material, mesh, what.group as typeof group);
      // Only shadows are drawn with no scene.
      if (inScene || !isDepthMaterial(material))
        return renderBufferDirect.call(renderer, camera, inScene, geometry, material, object, group);
      const mesh = object as Batch;
      if (mesh.piece) return draw(mesh.piece);
      const coarser = simplifiesShadows ? substitutes?.get(mesh)?.get(group) : undefined;
      for (const one of coarser ?? [{ object: mesh, geometry, material: materialOf(mesh, group), group }]) {
        if (merging?.holdShadow(one, material)) continue;
        one.object.modelViewMatrix.copy(object.modelViewMatrix);
        draw(one, one.object);
      }
    };

    function removeTail(): void {
      const at = scene.children.lastIndexOf(tail!);
      if (at >= 0) scene.children.splice(at, 1);
      tail!.children = [];
      onTail = () => {};
    }

    return () => {
      onTail = reachTail;
      scene.children.push((tail ??= createTail(scene)));
      view.onReturn.push(removeTail);
      if (!list) drawing.lend(lists, 'get', getList);
      if (renderer.shadowMap.enabled) drawing.lend(renderer, 'renderBufferDirect', drawDirect);
    };
  }

  return {
    isIdle: () => !merges.value && !pixelError.value,
    visitNode(node) {
      hasStillShadows ||= isCaster(node) && !node.shadow.autoUpdate;
    },
    endWalk(view) {
      if ((view.scene as Scene).isScene && !view.isCompiling) lenders.set(view, open(view));
      hasStillShadows = false;
    },
    lend: (view) => lenders.get(view)?.(),
    dispose: undoAll(
      merges.subscribe(instancing.clear),
      pixelError.subscribe((error) => error || lods.clear()),
      instancing.clear,
      lods.dispose,
    ),
  };
}
