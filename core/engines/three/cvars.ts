import { cvar } from '../../kernel/cvars/index.ts';
import { adapterCvars, detailFeature, filterFeature, levelsOf, shadowFeature } from '../kit/index.ts';

const cvars = {
  'r.Shadow.Type': cvar.enum('game', {
    values: ['game', 'basic', 'pcf', 'vsm'],
    help: 'How shadows are filtered; game keeps renderer.shadowMap.type',
  }),
  'r.ViewDistanceScale': cvar.float(1, { min: 0.01, max: 10, help: 'Multiplies the far plane and the reach of fog' }),
  'r.MinLOD': cvar.int(0, { min: 0, help: 'The first level of each LOD that is used' }),
  'r.MaterialQualityLevel': cvar.int(2, { min: 0, max: 2, help: 'Material variants: 0 low, 1 medium, 2 the original' }),
};

const levels = [
  levelsOf('ShadowQuality', { 'r.Shadow.Type': ['game', 'game', 'game', 'game'] }),
  levelsOf('ViewDistanceQuality', { 'r.ViewDistanceScale': [1, 1, 1, 1], 'r.MinLOD': [1, 0, 0, 0] }),
  levelsOf('ShadingQuality', { 'r.MaterialQualityLevel': [0, 1, 2, 2] }),
].join('\n');

/** The adapter's cvars and default levels. Export it from the game's cvars module, so that the checker knows them. */
export const threeCvars = adapterCvars(
  'cvarcade/three',
  shadowFeature,
  { cvars, levels },
  detailFeature,
  filterFeature,
);

export type ThreeCvars = typeof threeCvars.cvars;
