import type { LOD, Mesh, Object3D } from 'three';
import { cvar } from '../../kernel/cvars/index.ts';
import { levelsOf } from '../kit/index.ts';
import type { Context, Scaler } from './scaler.ts';

export const minLodFeature = {
  cvars: { 'r.MinLOD': cvar.int(0, { min: 0, help: 'The first level of each LOD that is used' }) },
  levels: levelsOf('ViewDistanceQuality', { 'r.MinLOD': [1, 0, 0, 0] }),
};

/** An impostor is a card or two, and a solid has more corners than that. */
const MOST_CORNERS_OF_CARDS = 8;

/** An LOD shows and hides the root of each level itself, so only what is beneath that has a say. */
function drawsASolid(object: Object3D): boolean {
  const { isMesh, geometry, material } = object as Mesh;
  const isSolid = isMesh && (geometry.attributes.position?.count ?? 0) > MOST_CORNERS_OF_CARDS;
  if (isSolid && (Array.isArray(material) || material.visible)) return true;
  return object.children.some((child) => child.visible && drawsASolid(child));
}

/** A level that starts at no distance leaves none for those before it. An empty or flat one stands in for nothing. */
export function scaleMinLod(context: Context<typeof minLodFeature>): Scaler {
  const first = context.cvar('r.MinLOD');
  return {
    isIdle: () => !first.value,
    visitNode(node, { listing }) {
      if (!(node as LOD).isLOD) return;
      const { levels } = node as LOD;
      for (let at = 1; at <= first.value && at < levels.length && drawsASolid(levels[at]!.object); at++) {
        listing.lend(levels[at]!, 'distance', 0);
      }
    },
  };
}
