// Switching off a pass of three's composer, or a pass or an effect of `postprocessing`.
import type { Cvar } from '../../kernel/runtime/index.ts';
import { intercept } from '../../kernel/support/index.ts';
import { createTags, hold, holdOff, undoAll, type Quality, type Tags, type Undo } from '../kit/index.ts';

interface ComposerPass {
  enabled: boolean;
  renderToScreen: boolean;
}

interface Effect {
  blendMode: { blendFunction: number; getShaderCode(): string | null };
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
  skipped.set(effect, skip);
  skip.reasons++;
  return () => {
    if (!--skip.reasons) skip.restore();
  };
}

/** In old versions the same number is a real way to blend. */
const canSkip = ({ blendMode }: Effect): boolean => !blendMode.getShaderCode.call({ blendFunction: KEEP_THE_INPUT });

function switchOff(filter: Filter, skip: (effect: Effect) => Undo): Undo {
  if ('blendMode' in filter) return skip(filter);
  if (!('needsDepthTexture' in filter)) return holdOff(filter, 'enabled');
  // In `postprocessing` only the last pass draws to the canvas, even if it is disabled. With no effects it is a copy.
  if ('effects' in filter) return undoAll(...(filter.effects as Effect[]).map(skip));
  return hold(filter, 'enabled', (own) => own && filter.renderToScreen);
}

export function createFilters(quality: Quality, level: Cvar<number>): Tags<Filter> {
  const warnOnce = undoAll(() =>
    quality.runtime.log('warn', 'This version of postprocessing cannot skip an effect, so tagged ones keep running.'),
  );
  const skip = (effect: Effect): Undo => (canSkip(effect) ? skipEffect(effect) : (warnOnce(), () => {}));
  return createTags(level, (filter) => switchOff(filter, skip));
}
