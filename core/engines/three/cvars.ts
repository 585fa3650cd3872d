import { cvar } from '../../cvars/index.ts';
import { DETAIL_LEVELS, detailCvars } from '../detail-mode.ts';

const cvars = {
  ...detailCvars,
  'r.Shadow.Enable': cvar.bool(true, { help: 'Whether lights may cast shadows' }),
  'r.Shadow.Type': cvar.enum('game', {
    values: ['game', 'basic', 'pcf', 'vsm'],
    help: 'How shadows are filtered; game keeps renderer.shadowMap.type',
  }),
  'r.Shadow.MaxResolution': cvar.int(0, { min: 0, help: 'Longest side of a shadow map; 0 is no limit' }),
  'r.ViewDistanceScale': cvar.float(1, { min: 0.01, max: 10, help: 'Multiplies the far plane and the reach of fog' }),
  'r.MinLOD': cvar.int(0, { min: 0, help: 'The first level of each LOD that is used' }),
  'r.MaterialQualityLevel': cvar.int(2, { min: 0, max: 2, help: 'Material variants: 0 low, 1 medium, 2 the original' }),
};

const text = `[ShadowQuality@0]
r.Shadow.Enable=0
r.Shadow.Type=game
r.Shadow.MaxResolution=512
[ShadowQuality@1]
r.Shadow.Enable=1
r.Shadow.Type=game
r.Shadow.MaxResolution=1024
[ShadowQuality@2]
r.Shadow.Enable=1
r.Shadow.Type=game
r.Shadow.MaxResolution=0
[ShadowQuality@3]
r.Shadow.Enable=1
r.Shadow.Type=game
r.Shadow.MaxResolution=0

[ViewDistanceQuality@0]
r.ViewDistanceScale=1
r.MinLOD=1
[ViewDistanceQuality@1]
r.ViewDistanceScale=1
r.MinLOD=0
[ViewDistanceQuality@2]
r.ViewDistanceScale=1
r.MinLOD=0
[ViewDistanceQuality@3]
r.ViewDistanceScale=1
r.MinLOD=0

[ShadingQuality@0]
r.MaterialQualityLevel=0
[ShadingQuality@1]
r.MaterialQualityLevel=1
[ShadingQuality@2]
r.MaterialQualityLevel=2
[ShadingQuality@3]
r.MaterialQualityLevel=2

${DETAIL_LEVELS}`;

/** The adapter's cvars and default levels. Export it from the game's cvars module, so that the checker knows them. */
export const threeCvars = { cvars, config: [{ name: 'cvarcade/three', text }] };

export type ThreeCvars = typeof cvars;
