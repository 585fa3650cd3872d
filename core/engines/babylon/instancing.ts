// Rewrites one list of a rendering group: like draws become one, and far ones get coarser.
import type { AbstractMesh, Material, Mesh, ShadowGenerator, SubMesh } from '@babylonjs/core';
import { Batches, maySpritesOverlap } from '../meshes/index.ts';
import { isPlainMesh, isWatched, lookOf, type Draw, type Look } from './draws.ts';
import { coarserAt, type LodView } from './lods.ts';
import type { StandIns } from './stand-ins.ts';

export interface Rewriting {
  standIns: StandIns;
  /** The list's draws may be made in any order. */
  mayReorder: boolean;
  merges: boolean;
  lods?: LodView;
  shadows?: ShadowGenerator;
}

/** A draw of a whole mesh, at a place in its list. */
interface Listed extends Draw {
  at: number;
  isMirrored: boolean;
}

const NONE: SubMesh[] = [];

function haveSameLights({ lightSources: a }: Mesh, { lightSources: b }: Mesh): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return a.length === b.length;
}

/** What a mesh's shader or its faces depend on, beside its material. */
const areShadedAlike = (a: Mesh, b: Mesh): boolean =>
  a.receiveShadows === b.receiveShadows &&
  a.applyFog === b.applyFog &&
  a.useVertexColors === b.useVertexColors &&
  a.hasVertexAlpha === b.hasVertexAlpha &&
  a.nonUniformScaling === b.nonUniformScaling &&
  a.visibility === b.visibility &&
  a.overrideMaterialSideOrientation === b.overrideMaterialSideOrientation &&
  a.isUnIndexed === b.isUnIndexed &&
  haveSameLights(a, b);

const isAlike = (a: Listed, b: Listed): boolean =>
  a.isMirrored === b.isMirrored &&
  a.coarser?.level === b.coarser?.level &&
  a.subMesh.indexStart === b.subMesh.indexStart &&
  a.subMesh.indexCount === b.subMesh.indexCount &&
  a.subMesh.verticesStart === b.subMesh.verticesStart &&
  areShadedAlike(a.mesh, b.mesh);

/** Instances with values of their own, such as colours, have them in one buffer for the one draw. */
const hasInstanceValues = (mesh: Mesh): boolean =>
  Object.keys(mesh.instancedBuffers ?? {}).length > 0 ||
  Object.entries(mesh.geometry!.getVertexBuffers() ?? {}).some(
    ([kind, one]) => one.getIsInstanced() && !/^world\d$/.test(kind),
  );

function standInFor({ standIns, shadows }: Rewriting, draws: Draw[]): SubMesh | undefined {
  const write = (matrices: Float32Array): void =>
    draws.forEach(({ placed }, at) => matrices.set(placed.getWorldMatrix().m, 16 * at));
  return standIns.make(draws[0]!, draws.length, write, shadows);
}

/** Draws a mesh's instances in one draw for each level, or else all at the finest. Returns the sub-meshes to draw. */
function spreadInstances(rewriting: Rewriting, draw: Draw, look: Look): SubMesh[] {
  const { lods, standIns, shadows } = rewriting;
  const { mesh, subMesh } = draw;
  const { matrixData, instancesCount } = mesh._thinInstanceDataStorage;
  const { visibleInstances, renderSelf } = mesh._getInstancesRenderList(subMesh._id);
  const placed: AbstractMesh[] = [...(renderSelf[subMesh._id] ? [mesh] : []), ...(visibleInstances[subMesh._id] ?? [])];
  // The game may write the matrices itself, and then no one else knows them.
  const areKnown = mesh.hasThinInstances
    ? !!matrixData && !mesh.hasInstances
    : !mesh.manualUpdateOfWorldMatrixInstancedBuffer;
  const part = areKnown && placed.length && lods?.partOf(draw, look, instancesCount || placed.length);
  if (!part) return [subMesh];

  const standInsByLevel = new Map<number, () => SubMesh | undefined>();
  if (mesh.hasThinInstances) {
    const chosen = lods!.levelsOfThinInstances(draw, look, part);
    chosen.counts.forEach((count, at) => {
      const write = (matrices: Float32Array): void => chosen.gather(at - 1, 16, matrixData!, matrices);
      if (count)
        standInsByLevel.set(at - 1, () =>
          standIns.make({ ...draw, coarser: coarserAt(part, at - 1) }, count, write, shadows),
        );
    });
  } else {
    const byLevel: Draw[][] = [];
    for (const one of placed) {
      const instance = { ...draw, placed: one };
      (byLevel[lods!.levelOf(instance, look, part) + 1] ??= []).push(instance);
    }
    byLevel.forEach((draws, at) => {
      draws[0]!.coarser = coarserAt(part, at - 1);
      standInsByLevel.set(at - 1, () => standInFor(rewriting, draws));
    });
  }

  const canSplit = rewriting.mayReorder && (shadows || look.isUnordered) && !hasInstanceValues(mesh);
  const made = canSplit && standInsByLevel.size > 1 ? [...standInsByLevel.values()].map((make) => make()) : [undefined];
  if (made.every(Boolean)) return made as SubMesh[];
  const finest = coarserAt(part, Math.min(...standInsByLevel.keys()));
  if (finest) standIns.coarser.set(subMesh, finest);
  return [subMesh];
}

/** The engine does this for each mesh that it draws. */
function markDrawn({ mesh: { _internalAbstractMeshDataInfo: info } }: Draw, isIntermediate: boolean): void {
  if (isIntermediate || info._isActiveIntermediate) info._isActiveIntermediate = false;
  else info._isActive = false;
}

/** Returns the sub-meshes to draw in place of those listed, and whether any of them could be merged. */
export function rewriteList(rewriting: Rewriting, listed: SubMesh[]): { subMeshes: SubMesh[]; hasLikeDraws: boolean } {
  const { standIns, mayReorder, merges, lods, shadows } = rewriting;
  const looks = new Map<Material, Look>();
  const sorted = new Batches<Material, Listed>(isAlike);
  const replaced: (SubMesh | SubMesh[])[] = listed.slice();
  /** A callback may change its material for the draws that follow. */
  const changing = new Set<Material>();

  for (let at = 0; at < listed.length; at++) {
    const subMesh = listed[at]!;
    const mesh = subMesh.getRenderingMesh();
    const material = subMesh.getMaterial();
    if (!material) continue;
    let look = looks.get(material);
    if (!look) looks.set(material, (look = lookOf(material)));
    if (!look.isStock) continue;
    const draw: Listed = {
      subMesh,
      mesh,
      placed: mesh,
      material,
      coarser: undefined,
      at,
      isMirrored: mesh._getWorldMatrixDeterminant() < 0,
    };
    if (!isPlainMesh(mesh, subMesh)) {
      if (isWatched(mesh)) changing.add(material);
    } else if (mesh.hasInstances || mesh.hasThinInstances) {
      if (lods) replaced[at] = spreadInstances(rewriting, draw, look);
    } else if (mesh.isVisible && mesh.isEnabled()) {
      // A list that is kept from frame to frame holds hidden meshes too.
      const part = lods?.partOf(draw, look, 1);
      draw.coarser = part && coarserAt(part, lods!.levelOf(draw, look, part));
      if (draw.coarser) standIns.coarser.set(subMesh, draw.coarser);
      if (merges && mayReorder && (shadows || look.isUnordered)) sorted.add(draw, material, mesh.geometry!);
    }
  }

  let hasLikeDraws = false;
  for (const [material, all] of sorted.byMaterial) {
    if (changing.has(material)) continue;
    for (const draws of all.batches) {
      const { mesh, at } = draws[0]!;
      const isPictured = !shadows && (looks.get(material)!.isTextured || mesh.isVerticesDataPresent('color'));
      if (draws.length < 2 || hasInstanceValues(mesh) || maySpritesOverlap(mesh.getTotalVertices(), isPictured, all))
        continue;
      hasLikeDraws = true;
      const standIn = standInFor(rewriting, draws);
      if (!standIn) continue;
      for (const draw of draws.slice(1)) {
        replaced[draw.at] = NONE;
        markDrawn(draw, !!shadows);
      }
      replaced[at] = standIn;
    }
  }
  return { subMeshes: replaced.filter((one) => one !== NONE).flat(), hasLikeDraws };
}
