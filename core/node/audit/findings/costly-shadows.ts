import { grouped } from '../../../kernel/support/index.ts';
import { entryFor, percent, pixelsOf, totalOf, type Check } from './finding.ts';

/** A map this large has more texels than a weak phone's scene has pixels. */
const LARGEST_MAP = 1024 * 1024;
const SMALLEST_SHARE = 0.3;

export const costlyShadows: Check = (run) => {
  const { passes } = run.breakdown;
  const shadows = passes.filter(({ role }) => role === 'shadows');
  const share = pixelsOf(shadows) / pixelsOf(passes);
  if (run.tier !== 'low' || pixelsOf(shadows) <= LARGEST_MAP || share < SMALLEST_SHARE) return undefined;
  const sizes = [...new Set(shadows.map(({ width, height }) => `${width}×${height}`))].join(', ');
  const message = `Shadows at Low are ${percent(share)} of the frame's pixels (${sizes}), in ${grouped(totalOf(shadows, 'draws'))} draws.`;
  return run.values.has('r.Shadow.MaxResolution')
    ? { share, message, fix: 'Limit their maps.', code: entryFor(run, 'r.Shadow.MaxResolution', 512) }
    : {
        share,
        message,
        fix: 'Shrink their maps in the engine, or switch them off, by the tier.',
        code: "const shadows = quality.tier().tier !== 'low';",
      };
};
