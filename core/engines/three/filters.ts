// Switching off a pass of three's composer, or a pass or an effect of `postprocessing`.
import type { WebGLRenderer } from 'three';
import { intercept } from '../../kernel/support/index.ts';
import { createTags, hold, undoAll, type filterFeature, type Tags, type Undo } from '../kit/index.ts';
import type { Context } from './scaler.ts';

interface ComposerPass {
  enabled: boolean;
  renderToScreen: boolean;
  needsSwap: boolean;
  render(...args: never[]): void;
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

/** How far three's composer has got. Each run starts by asking for the render target, and ends on the canvas. */
interface Composing {
  stage?: 'begun' | 'shown';
  dispose: Undo;
}

function watchComposing({ renderer, pass }: Pick<Context, 'renderer' | 'pass'>): Composing {
  const webGl = renderer as WebGLRenderer;
  const getTarget = webGl.getRenderTarget.bind(webGl);
  const composing: Composing = {
    dispose: undoAll(
      intercept(webGl, 'getRenderTarget', (get) => {
        if (pass.depth) return get();
        if (!composing.stage) queueMicrotask(() => (composing.stage = undefined));
        composing.stage = 'begun';
        return get();
      }),
      intercept(webGl, 'render', (render, scene, camera) => {
        render(scene, camera);
        if (composing.stage && !pass.depth && !getTarget()) composing.stage = 'shown';
      }),
    ),
  };
  return composing;
}

/** Only the composer finds `enabled` false, so that it sends the pass before to the canvas. The game reads its own. */
const skipThreePass = (pass: ComposerPass, composing: Composing): Undo =>
  undoAll(
    hold(pass, 'enabled', (own) => own && composing.stage !== 'begun'),
    intercept(pass, 'render', (render, ...args) => composing.stage !== 'shown' && render(...args)),
  );

/** In `postprocessing` only the last pass draws to the canvas, even if it is disabled. */
const skipPass = (pass: ComposerPass): Undo =>
  undoAll(
    hold(pass, 'needsSwap', (own) => own && pass.renderToScreen),
    intercept(pass, 'render', (render, ...args) => pass.renderToScreen && render(...args)),
  );

export function createFilters(context: Context<typeof filterFeature>): Tags<Filter> {
  const warnOnce = undoAll(() =>
    context.quality.log('warn', 'This version of postprocessing cannot skip an effect, so tagged ones keep running.'),
  );
  const skip = (effect: Effect): Undo => (canSkip(effect) ? skipEffect(effect) : (warnOnce(), () => {}));
  let composing: Composing | undefined;

  const tags = createTags<Filter>(context.cvar('r.FilterQuality'), (filter) => {
    if ('blendMode' in filter) return skip(filter);
    if (!('needsDepthTexture' in filter)) return skipThreePass(filter, (composing ??= watchComposing(context)));
    // With no effects it is a copy.
    return 'effects' in filter ? undoAll(...(filter.effects as Effect[]).map(skip)) : skipPass(filter);
  });
  return { ...tags, dispose: undoAll(tags.dispose, () => composing?.dispose()) };
}
