// Draws like meshes together. It works on the draws that three has listed, so visibility and culling stay the game's.
import type { BufferGeometry, InstancedMesh, Material, Mesh, MeshStandardMaterial, Object3D } from 'three';
import { Backoff, Batches, hashOfPlace, maySpritesOverlap, Pool, type MaterialBatches } from '../meshes/index.ts';
import { hasRenderCallback, hasShadowCallback } from './callbacks.ts';
import {
  drawnWith,
  freeInstanced,
  hasCustomShadow,
  hasInstancedAttributes,
  hasOwn,
  isMorphed,
  isRigid,
  isUnordered,
  markWritten,
  newInstanced,
  UNSEEN,
  type Draw,
  type ListedDraw,
  type RenderList,
  type Stage,
} from './draws.ts';
import { placementOf } from './shaders.ts';

/** A GPU has room for 16 attributes, and an instance's matrix takes four. */
const MOST_ATTRIBUTES = 12;
/** A material that is drawn both ways changes its program twice in a frame, which costs about this many draws. */
const COST_OF_SWITCHING = 4;
/** A geometry's shadow draws wait for each other if it was repeated within this many shadow maps. */
const RECENT_MAPS = 64;

/** An instanced mesh that stands for several draws. */
export interface Batch extends InstancedMesh {
  /** For a shadow, what to draw in place of the mesh's own geometry. */
  piece?: Pick<Draw, 'geometry' | 'group'>;
  /** three uploads an object's instances at most once for each value of its frame counter. */
  uploadedAt?: number;
}

const dot = (m: number[], a: number, b: number): number =>
  m[a]! * m[b]! + m[a + 1]! * m[b + 1]! + m[a + 2]! * m[b + 2]!;

/** A mirrored mesh has its faces the other way round, and an instanced draw has one way for all. */
const isMirrored = (m: number[]): boolean =>
  !(
    m[0]! * (m[5]! * m[10]! - m[6]! * m[9]!) -
      m[1]! * (m[4]! * m[10]! - m[6]! * m[8]!) +
      m[2]! * (m[4]! * m[9]! - m[5]! * m[8]!) >
    0
  );

const isSquare = (m: number[], a: number, b: number): boolean =>
  dot(m, a, b) ** 2 <= 1e-8 * dot(m, a, a) * dot(m, b, b);

/** Whether a matrix only moves, turns and stretches along its own axes. Any other would turn an instance's normals wrongly. */
const isPlain = (m: number[]): boolean =>
  !m[3] && !m[7] && !m[11] && m[15] === 1 && isSquare(m, 0, 4) && isSquare(m, 0, 8) && isSquare(m, 4, 8);

const canBeInstance = (mesh: Mesh): boolean =>
  isRigid(mesh) &&
  !(mesh as InstancedMesh).isInstancedMesh &&
  isPlain(mesh.matrixWorld.elements) &&
  !isMirrored(mesh.matrixWorld.elements);

const takesInstances = (geometry: BufferGeometry): boolean =>
  !isMorphed(geometry) &&
  !hasInstancedAttributes(geometry) &&
  Object.keys(geometry.attributes).length <= MOST_ATTRIBUTES;

const isAlike = (a: Draw, b: Draw): boolean => a.group === b.group && a.object.layers.mask === b.object.layers.mask;

const isListedAlike = (a: ListedDraw, b: ListedDraw): boolean =>
  isAlike(a, b) &&
  a.object.receiveShadow === b.object.receiveShadow &&
  a.renderOrder === b.renderOrder &&
  a.groupOrder === b.groupOrder;

const frontToBack = (a: ListedDraw, b: ListedDraw): number => a.z - b.z || a.id - b.id;

const placeOf = ({ object: { matrixWorld } }: Draw): number =>
  hashOfPlace(matrixWorld.elements[12], matrixWorld.elements[13], matrixWorld.elements[14]);

/** An instance's depth differs in its last digit, so a mesh stays as it is under a second coat that is no instance. */
function withoutCoated(batches: ListedDraw[][], singles: ListedDraw[]): ListedDraw[][] {
  const geometries = new Set(singles.map(({ object }) => object.geometry));
  let places: Set<number> | undefined;
  return batches.map((batch) => {
    if (!geometries.has(batch[0]!.object.geometry)) return batch;
    places ??= new Set(singles.map(placeOf));
    return batch.filter((draw) => !places!.has(placeOf(draw)));
  });
}

/** The merging of one view's draws. */
export interface Merging {
  mergeList(list: RenderList): void;
  /** Returns whether a shadow draw can wait for `flushShadows`. Its material is the mesh's own. */
  holdShadow(draw: Draw, depthMaterial: Material): boolean;
  /** Call at the end of each shadow map, or of each face of one. */
  flushShadows(): void;
}

export interface Instancing {
  begin(stage: Stage): Merging;
  clear(this: void): void;
}

export function createInstancing(): Instancing {
  const pool = new Pool<BufferGeometry, Batch>(freeInstanced);
  const [listBackoff, shadowBackoff] = [new Backoff<Object3D>(), new Backoff<Object3D>()];
  const repeatedAt = new WeakMap<BufferGeometry, number>();
  let shadowMaps = 0;

  function fillBatch({ renderer, visitors }: Stage, draws: Draw[]): Batch {
    const { object } = draws[0]!;
    const { frame } = renderer.info.render;
    const fits = (batch: Batch): boolean => batch.instanceMatrix.count >= draws.length && batch.uploadedAt !== frame;
    const batch = pool.take(object.geometry, fits, () => newInstanced(object, draws.length));
    // Places are counted from the first mesh, since single precision would shake meshes far from the origin.
    const { 12: x, 13: y, 14: z } = object.matrixWorld.elements;
    const matrices = batch.instanceMatrix.array;
    for (let index = 0; index < draws.length; index++) {
      const { elements } = draws[index]!.object.matrixWorld;
      const at = 16 * index;
      for (let value = 0; value < 12; value++) matrices[at + value] = elements[value]!;
      matrices[at + 12] = elements[12] - x;
      matrices[at + 13] = elements[13] - y;
      matrices[at + 14] = elements[14] - z;
      matrices[at + 15] = 1;
    }
    batch.matrixWorld.makeTranslation(x, y, z);
    batch.layers.mask = object.layers.mask;
    batch.receiveShadow = object.receiveShadow;
    batch.material = UNSEEN;
    batch.name = object.name;
    batch.count = draws.length;
    batch.uploadedAt = frame;
    markWritten(batch.instanceMatrix, draws.length);
    visitors.push(batch);
    return batch;
  }

  /** The batches of a material that can be drawn exactly and are worth it, or nothing until its shaders are known. */
  function chooseBatches(stage: Stage, own: Material, all: MaterialBatches<ListedDraw>): ListedDraw[][] | undefined {
    const repeated = all.batches.filter((batch) => batch.length > 1);
    const material = drawnWith(own, stage.view) as MeshStandardMaterial;
    if (!repeated.length || !isUnordered(material) || hasOwn(material, 'onBeforeRender')) return [];
    const placement = placementOf(stage.renderer, material);
    if (!placement) return undefined;
    if (!placement.knowsInstances) return [];
    const chosen = repeated.filter(([first]) => {
      const { geometry } = first!.object;
      const isPictured = !!material.map || material.vertexColors;
      if (maySpritesOverlap(geometry.attributes.position?.count ?? 0, isPictured, all)) return false;
      return takesInstances(geometry) && (placement.turnsTangents || !geometry.attributes.tangent);
    });
    const merged = chosen.reduce((sum, batch) => sum + batch.length, 0);
    return merged === all.draws || merged - chosen.length >= COST_OF_SWITCHING ? chosen : [];
  }

  function mergeList(stage: Stage, { opaque, transmissive, transparent }: RenderList): void {
    const sorted = new Batches<Material, ListedDraw>(isListedAlike);
    const singles = [...transmissive, ...transparent];
    // A callback may change its material for the draws that follow.
    const changing = new Set<Material>();
    for (const draw of opaque) {
      if (hasRenderCallback(draw.object, stage.base)) changing.add(draw.material);
      if (!sorted.add(draw, draw.material, canBeInstance(draw.object) ? draw.geometry : undefined)) singles.push(draw);
    }

    const batches: ListedDraw[][] = [];
    let isWaiting = false;
    for (const [material, all] of sorted.byMaterial) {
      const chosen = changing.has(material) ? [] : chooseBatches(stage, material, all);
      isWaiting ||= !chosen;
      for (const batch of all.batches) {
        if (chosen?.includes(batch)) batches.push(batch);
        else for (const draw of batch) singles.push(draw);
      }
    }
    listBackoff.note(stage.view.scene, opaque.length, isWaiting || batches.length > 0);
    if (!batches.length) return;

    for (const draws of withoutCoated(batches, singles)) {
      if (draws.length < 2) continue;
      const batch = fillBatch(stage, draws.sort(frontToBack));
      for (const draw of draws) draw.material = draw === draws[0] ? draw.material : UNSEEN;
      // A material's batches come first and together, so that its program changes least.
      Object.assign(draws[0]!, { object: batch, z: -Infinity });
    }
    let length = 0;
    for (const draw of opaque) if (draw.material !== UNSEEN) opaque[length++] = draw;
    opaque.length = length;
  }

  return {
    begin(stage) {
      const { renderer, view, base } = stage;
      if (!view.outer) pool.nextPass();
      const looksAtShadows = shadowBackoff.isDue(view.scene);
      const [seen, held] = [new Batches<Material, Draw>(isAlike), new Batches<Material, Draw>(isAlike)];
      let shadowDraws = 0;
      let hasRepeats = false;

      return {
        mergeList(list) {
          if (listBackoff.isDue(view.scene)) mergeList(stage, list);
        },
        holdShadow(draw, depthMaterial) {
          const { object, geometry, material } = draw;
          if (!looksAtShadows) return false;
          shadowDraws++;
          if (!canBeInstance(object) || hasCustomShadow(object) || hasShadowCallback(object, base)) return false;
          const isRepeated = shadowMaps - (repeatedAt.get(geometry) ?? -Infinity) < RECENT_MAPS;
          if (isRepeated && !isMorphed(object.geometry) && placementOf(renderer, depthMaterial)?.knowsInstances) {
            return held.add(draw, material, geometry);
          }
          seen.add(draw, material, geometry);
          return false;
        },
        flushShadows() {
          shadowMaps++;
          for (const sorted of [seen, held]) {
            for (const draws of [...sorted.byMaterial.values()].flatMap(({ batches }) => batches)) {
              const { object, geometry, material, group } = draws[0]!;
              if (draws.length > 1 && takesInstances(object.geometry)) {
                repeatedAt.set(geometry, shadowMaps);
                hasRepeats = true;
              }
              if (sorted === held) Object.assign(fillBatch(stage, draws), { material, piece: { geometry, group } });
            }
            sorted.byMaterial.clear();
          }
          shadowBackoff.note(view.scene, shadowDraws, hasRepeats);
        },
      };
    },
    clear: () => pool.clear(),
  };
}
