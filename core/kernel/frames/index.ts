// The one source of frames. A game's are marked by its own calls, or found by `followLoop`, and reach everyone else
// through `Frames.watch`. Beneath them are the page's animation frames.
export {
  driveAnimationFrames,
  gateAnimationFrames,
  hookAnimationFrames,
  watchAnimationFrames,
} from './animation-frames.ts';
export { FrameClock } from './frame-clock.ts';
export { createFramePacer } from './frame-pacer.ts';
export { createFrames, type FrameListener, type Frames, type FrameSource } from './frames.ts';
export { GpuTimer, QUERY_RESULT, queryMethodsOf, TIME_ELAPSED, type GpuClock } from './gpu-timer.ts';
export { followLoop, type Loop } from './loop.ts';
