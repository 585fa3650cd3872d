// What to fix. Each kind of finding is one file.
import { TIERS } from '../../../kernel/cvars/index.ts';
import { overrunsOf } from '../../../devtools/inspect/index.ts';
import type { Run } from '../compare.ts';
import { costlyShadows } from './costly-shadows.ts';
import { denseMeshes } from './dense-meshes.ts';
import { environmentMaps } from './environment-maps.ts';
import type { Check, Finding, Measured } from './finding.ts';
import { heavyImages } from './heavy-images.ts';
import { largeBuffers } from './large-buffers.ts';
import { largeTextures } from './large-textures.ts';
import { manyTargets } from './many-targets.ts';
import { repeatedMeshes } from './repeated-meshes.ts';
import { smallDraws } from './small-draws.ts';
import { unscaledScene } from './unscaled-scene.ts';
import { untaggedEffects } from './untagged-effects.ts';

const CHECKS: Record<string, Check> = {
  'repeated-meshes': repeatedMeshes,
  'dense-meshes': denseMeshes,
  'small-draws': smallDraws,
  'untagged-effects': untaggedEffects,
  'costly-shadows': costlyShadows,
  'unscaled-scene': unscaledScene,
  'many-targets': manyTargets,
  'environment-maps': environmentMaps,
  'large-textures': largeTextures,
  'large-buffers': largeBuffers,
  'heavy-images': heavyImages,
};

export interface RankedFinding extends Finding {
  kind: string;
  /** Of the run that it was found in. */
  profile: string;
}

/** Largest first, and one of a kind. They come from the runs of the lowest tier, and from any that is over a budget. */
export function findingsIn(runs: Run[]): RankedFinding[] {
  const rank = ({ tier }: Run): number => TIERS.indexOf(tier ?? 'low');
  const measured = runs.filter((run): run is Measured => !!run.breakdown).sort((a, b) => rank(a) - rank(b));
  const judged = measured.filter(
    (run) => rank(run) === rank(measured[0]!) || overrunsOf(run.figures, run.budgets).length,
  );
  return Object.entries(CHECKS)
    .flatMap(([kind, check]) =>
      judged
        .flatMap((run) => {
          const finding = check(run);
          return finding
            ? { kind, profile: run.device.name, ...finding, share: Math.round(finding.share * 100) / 100 }
            : [];
        })
        .slice(0, 1),
    )
    .sort((a, b) => b.share - a.share);
}
export { bytesOf } from './finding.ts';
