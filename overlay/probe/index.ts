import type { Probe } from './api.ts';

export type { FrameSample, Memory, Probe, Wants } from './api.ts';

/** Hooks WebGL, WebGPU and animation frames, once for all copies of this code in a page or worker. */
export function installProbe(): Probe {
  return {
    watch: () => () => {},
    memory: () => ({ textures: 0, renderTargets: 0, buffers: 0, more: true }),
    seesRenderer: () => false,
    canvas: () => undefined,
    listenTo: () => {},
  };
}
