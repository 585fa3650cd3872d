import { cvar } from '../../cvars/index.ts';
import { DETAIL_LEVELS, detailCvars } from '../detail-mode.ts';

const cvars = {
  ...detailCvars,
  'r.FilterQuality': cvar.int(3, { min: 0, max: 3, help: 'Filters tagged with a higher level are off' }),
};

const text = `[PostProcessQuality@0]
r.FilterQuality=0
[PostProcessQuality@1]
r.FilterQuality=1
[PostProcessQuality@2]
r.FilterQuality=2
[PostProcessQuality@3]
r.FilterQuality=3

${DETAIL_LEVELS}`;

/** The adapter's cvars and default levels. Export it from the game's cvars module, so that the checker knows them. */
export const pixiCvars = { cvars, config: [{ name: 'cvarcade/pixi', text }] };

export type PixiCvars = typeof cvars;
