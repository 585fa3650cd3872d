import { resolve, type Override } from '../../core/kernel/cascade/resolve.ts';
import type { Situation } from '../../core/kernel/cascade/selection.ts';
import { compile } from '../../core/kernel/config/compile.ts';

/** Two groups, the second of them uneven: only its level 0 sets `r.Shadow.Blobs`. */
export const LEVELS = `[EffectsQuality@0]
r.DetailMode=0
[EffectsQuality@1]
r.DetailMode=1
[EffectsQuality@2]
r.DetailMode=2
[ShadowQuality@0]
r.Shadow.Size=256
r.Shadow.Blobs=1
[ShadowQuality@1]
r.Shadow.Size=1024
[ShadowQuality@2]
r.Shadow.Size=2048
[ShadowQuality@Cine]
r.Shadow.Size=8192
`;

/** Names the texts `1.ini`, `2.ini` and so on. */
export const filesFrom = (texts: string | string[]) =>
  [texts].flat().map((text, index) => ({ name: `${index + 1}.ini`, text }));

export function resolved(texts: string | string[], situation: Partial<Situation> = {}, overrides: Override[] = []) {
  const config = compile({ files: filesFrom(texts) });
  const tier = situation.device?.renderer ? undefined : 'epic';
  const resolution = resolve(config, { device: {}, tier, ...situation }, overrides);
  const values = Object.fromEntries(
    [...resolution.stacks].flatMap(([name, [top]]) => (top ? [[name, top.value]] : [])),
  );
  return { ...resolution, ...resolution.selection, errors: config.errors, values };
}
