import {
  adapterCvars,
  contextFeature,
  detailFeature,
  filterFeature,
  particleFeature,
  shadowFeature,
} from '../kit/index.ts';

/** The adapter's cvars and default levels. Export it from the game's cvars module, so that the checker knows them. */
export const babylonCvars = adapterCvars(
  'cvarcade/babylon',
  contextFeature,
  shadowFeature,
  detailFeature,
  particleFeature,
  filterFeature,
);

export type BabylonCvars = typeof babylonCvars.cvars;
