import { adapterCvars, contextFeature, detailFeature, filterFeature, shadowFeature } from '../kit/index.ts';
import { instancingFeature, lodFeature } from '../meshes/index.ts';
import { minLodFeature } from './min-lod.ts';
import { shadowTypeFeature } from './shadows.ts';
import { variantFeature } from './variants.ts';
import { viewDistanceFeature } from './view-distance.ts';

/** The adapter's cvars and default levels. Export it from the game's cvars module, so that the checker knows them. */
export const threeCvars = adapterCvars(
  'cvarcade/three',
  contextFeature,
  shadowFeature,
  shadowTypeFeature,
  viewDistanceFeature,
  minLodFeature,
  lodFeature,
  instancingFeature,
  variantFeature,
  detailFeature,
  filterFeature,
);

export type ThreeCvars = typeof threeCvars.cvars;
