// Switching off a pass of three's composer, or a pass or an effect of `postprocessing`.
import { intercept } from '../../support/index.ts';
import { undoAll, type Undo } from '../adapter.ts';
import { hold, holdOff } from '../loans.ts';

interface ComposerPass {
  enabled: boolean;
  renderToScreen: boolean;
}

interface Effect {
  blendMode: { blendFunction: number };
  update(...args: never[]): void;
}

export type Filter = ComposerPass | Effect;

/** `postprocessing`'s `BlendFunction.DST`. A pass leaves such an effect out of its shader. */
const KEEP_THE_INPUT = 9;

/** An effect may be switched off both by its own tag and by its pass's. */
const skipped = new WeakMap<Effect, { reasons: number; restore: Undo }>();

function skipEffect(effect: Effect): Undo {
  const skip = skipped.get(effect) ?? {
    reasons: 0,
    restore: undoAll(
      hold(effect.blendMode, 'blendFunction', () => KEEP_THE_INPUT),
      // This is where bloom blurs, whether or not the result is used.
      intercept(effect, 'update', () => {}),
      () => skipped.delete(effect),
    ),
  };
  skipped.set(effect, skip).get(effect)!.reasons++;
  return () => void (--skip.reasons || skip.restore());
}

export function switchFilterOff(filter: Filter): Undo {
  if ('blendMode' in filter) return skipEffect(filter);
  if (!('needsDepthTexture' in filter)) return holdOff(filter, 'enabled');
  // In `postprocessing` only the last pass draws to the canvas, even if it is disabled. With no effects it is a copy.
  if ('effects' in filter) return undoAll(...(filter.effects as Effect[]).map(skipEffect));
  return hold(filter, 'enabled', (own) => own && filter.renderToScreen);
}
