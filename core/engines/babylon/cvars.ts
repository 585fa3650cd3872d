import {
  adapterCvars,
  contextFeature,
  detailFeature,
  filterFeature,
  particleFeature,
  shadowFeature,
} from '../kit/index.ts';
import { instancingFeature, lodFeature } from '../meshes/index.ts';

/** The adapter's cvars and default levels. Export it from the game's cvars module, so that the checker knows them. */
export const babylonCvars = adapterCvars(
  'cvarcade/babylon',
  contextFeature,
  shadowFeature,
  lodFeature,
  instancingFeature,
  detailFeature,
  particleFeature,
  filterFeature,
);

export type BabylonCvars = typeof babylonCvars.cvars;
