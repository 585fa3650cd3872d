import type { CvarValue } from '../cvars/index.ts';

/** The layers that are written while the game runs, weak to strong. `measure` holds a level while it is timed. */
export const RUNTIME_LAYERS = ['auto', 'player', 'url', 'code', 'console', 'measure'] as const;
export type RuntimeLayer = (typeof RUNTIME_LAYERS)[number];

/** Weak to strong. */
export const LAYERS = ['default', 'tier', 'scalability', 'project', 'profile', ...RUNTIME_LAYERS] as const;
export type Layer = (typeof LAYERS)[number];

export const outranks = (layer: Layer, other: Layer): boolean => LAYERS.indexOf(layer) > LAYERS.indexOf(other);

/** One claim on a cvar's value. */
export interface Entry {
  name: string;
  value: CvarValue;
  layer: Layer;
  /** A level (`ShadowQuality@0`), a profile, a section, a tier, or else the layer's name. */
  source: string;
  file?: string;
  line?: number;
  /** The cvar whose value brought this entry in: the group of a level, or `r.QualityTier`. */
  via?: string;
  reason?: string;
}
