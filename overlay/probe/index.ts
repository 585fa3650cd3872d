import { shared } from '../../core/shared.ts';
import type { Probe } from './api.ts';
import { createProbe } from './probe.ts';

export type { FrameSample, Memory, Probe, Wants } from './api.ts';

/** Hooks WebGL, WebGPU and animation frames, once for all copies of this code in a page or worker. */
export const installProbe = (): Probe => shared('probe', createProbe);
