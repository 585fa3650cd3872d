import { cvar } from '../cvars/index.ts';

/** Both adapters declare this, and a game may use both. */
export const detailCvars = {
  'r.DetailMode': cvar.int(2, { min: 0, max: 2, help: 'Objects tagged with a higher detail level are not drawn' }),
};

export const DETAIL_LEVELS = `[EffectsQuality@0]
r.DetailMode=0
[EffectsQuality@1]
r.DetailMode=1
[EffectsQuality@2]
r.DetailMode=2
[EffectsQuality@3]
r.DetailMode=2
`;
