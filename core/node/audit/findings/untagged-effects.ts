import { showFigure } from '../../../devtools/inspect/index.ts';
import type { Breakdown } from '../../../devtools/protocol/index.ts';
import { percent, pixelsOf, type Check } from './finding.ts';

/** What a player can do without. Antialiasing is cheap, and a blur only ever serves one of these. */
const OPTIONAL = ['Bloom', 'Ambient occlusion', 'Depth of field', 'Reflections', 'God rays'];
const SMALLEST_SHARE = 0.15;
/** So many passes that have no known name are a chain of effects too. */
const LONG_CHAIN = 4;

/** The last pass only brings the picture to the canvas. */
const chainOf = ({ passes }: Breakdown): Breakdown['passes'] =>
  passes.filter(({ role, target }) => role === 'effect' && target !== 'canvas');

export const untaggedEffects: Check = ({ tier, best, breakdown }) => {
  const chain = chainOf(breakdown);
  const names = OPTIONAL.filter((effect) => breakdown.passes.some(({ name }) => name === effect));
  const share = pixelsOf(chain) / pixelsOf(breakdown.passes);
  const isReduced = !!best?.breakdown && chain.length < chainOf(best.breakdown).length;
  if (tier !== 'low' || isReduced || share < SMALLEST_SHARE || (!names.length && chain.length < LONG_CHAIN))
    return undefined;
  const subject =
    names.length > 1
      ? `${names.join(' and ')} are untagged, and run`
      : `${names[0] ?? 'Post-processing'} is untagged, and runs`;
  return {
    share,
    message: `${subject} in full at Low: ${chain.length} full-screen passes, ${showFigure(pixelsOf(chain) / 1e6)} megapixels, ${percent(share)} of the frame's.`,
    fix: breakdown.engine
      ? 'Tag each pass, so that it runs from Medium up.'
      : "Switch it off at Low: with your adapter's filter(effect, 1), or by the tier.",
    code: breakdown.engine ? `${breakdown.engine}.filter(pass, 1);` : "effect.enabled = quality.tier().tier !== 'low';",
  };
};
