export type { FrameSample, Probe, Recorder, Wants } from './api.ts';
export { beneathScaler, boundTo, SAMPLERS } from './bindings.ts';
export { each, observe, observeResults, prototypeOf, wrap, webGlPrototypes, type Gl } from './hook.ts';
export { installProbe } from './probe.ts';
export { sendFrames } from './workers.ts';
export { tally } from './tally.ts';
export { figuresOf, namedResources, nextBreakdown, nextFrames, sceneOf } from './figures.ts';
export { DEPTH_ATTACHMENTS, targetsOf, type Attachments } from './webgl-targets.ts';
export { unscaledIn } from './unscaled.ts';
