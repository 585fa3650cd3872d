export type { FrameSample, Probe, Wants } from './api.ts';
export { boundTo } from './bindings.ts';
export { each, observe, observeResults, prototypeOf, wrap, webGlPrototypes } from './hook.ts';
export { installProbe } from './probe.ts';
export type { Gl } from './surfaces.ts';
export { sendFrames } from './workers.ts';
export { tally } from './tally.ts';
export { figuresOf, namedResources, nextFrames } from './figures.ts';
