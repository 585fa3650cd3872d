import { findContext, type Size } from '../../core/webgl/index.ts';

type Unscaled = Size & { isCanvas: boolean; why: string };

/** The canvases and the last frame's targets that the scaler leaves at their full size, each with a clause that says why. */
export function unscaledIn(canvases: object[]): Unscaled[] {
  return canvases.flatMap((canvas): Unscaled[] => {
    const { scaler } = findContext(canvas) ?? {};
    if (!scaler) return [];
    const why = scaler.driver?.whyUnscaled();
    const { width, height } = scaler.state.canvas;
    if (why) return [{ width, height, isCanvas: true, why }];
    return scaler
      .wholeTargets()
      .flatMap((target) => (target.why ? { ...target, isCanvas: false, why: `it ${target.why}` } : []));
  });
}
