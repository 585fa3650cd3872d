import { gateAnimationFrames } from '../../core/patch.ts';
import { createFramePacer } from '../../core/runtime/frame-pacer.ts';

/** Holds the page's animation frame callbacks back until one is due. Returns how to set the cap; 0 is none. */
export function hookFrameCap(): (maxFps: number) => void {
  const pace = createFramePacer();
  let cap = 0;
  gateAnimationFrames((callback) => (cap ? (now) => pace(now, cap) && (callback(now), true) : undefined));
  return (maxFps) => void (cap = maxFps);
}
