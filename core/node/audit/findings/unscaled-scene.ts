import { showFigure } from '../../../devtools/inspect/index.ts';
import type { Check } from './finding.ts';

/** Sizes are rounded, and pools pad them. */
const MARGIN = 1.25;

export const unscaledScene: Check = ({ values, figures: { megapixels }, breakdown: { passes } }) => {
  const limit = Number(values.get('r.MaxMegapixels'));
  const scene = passes.find(({ role }) => role === 'scene');
  if (!limit || !megapixels || !scene || megapixels < limit * MARGIN) return undefined;
  const share = 1 - limit / megapixels;
  const message = `The scene is drawn at ${scene.width}×${scene.height}: ${showFigure(megapixels)} megapixels, where r.MaxMegapixels is ${limit}.`;
  return scene.unscaled
    ? {
        share,
        message: `${message} It keeps its size because ${scene.unscaled}.`,
        fix: 'Give it the size that the limit allows.',
        code: 'const { width, height } = quality.sceneSize(canvas);',
      }
    : {
        share,
        message,
        fix: "Attach your engine's adapter, or this one before the context is made.",
        code: 'attachWebGL(quality);',
      };
};
